'use client';

import { LockKeyhole, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DeleteDialog, StoreDialog } from '@/app/(shell)/settings/secrets/dialogs';
import { Ago } from '@/app/_ui/ago';
import { Badge } from '@/app/_ui/badge';
import { Button, IconButton } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import type { SecretInfo } from '@/lib/control/secrets';

/** One that a connection names, and that is not stored, has only these two. */
type Listed = Pick<SecretInfo, 'name' | 'usedBy'> & Partial<SecretInfo>;

export function Secrets({ secrets }: { secrets: Listed[] }): ReactNode {
  const [open, setOpen] = useState<{ store: string | undefined } | { remove: Listed }>();
  const close = (): void => setOpen(undefined);

  return (
    <>
      <PageHeader
        title="Secrets"
        description="Passwords and keys for connections. Once stored, nobody can read them here."
      >
        <Button onClick={() => setOpen({ store: undefined })}>
          <Plus />
          Add secret
        </Button>
      </PageHeader>
      <Card>
        {secrets.length === 0 ? (
          <EmptyState icon={LockKeyhole} title="No secrets yet">
            Add a password, an API key or a Slack address, and then choose it by name in a connection.
          </EmptyState>
        ) : (
          <ul aria-label="Secrets" className="divide-y">
            {secrets.map((secret) => (
              <Row
                key={secret.name}
                secret={secret}
                onStore={() => setOpen({ store: secret.name })}
                onDelete={() => setOpen({ remove: secret })}
              />
            ))}
          </ul>
        )}
      </Card>
      {open && 'store' in open && (
        <StoreDialog
          name={open.store}
          taken={secrets.filter(({ updatedAt }) => updatedAt).map(({ name }) => name)}
          onClose={close}
        />
      )}
      {open && 'remove' in open && <DeleteDialog {...open.remove} onClose={close} />}
    </>
  );
}

function Row({ secret, onStore, onDelete }: { secret: Listed; onStore(): void; onDelete(): void }): ReactNode {
  const { name, usedBy, updatedAt, author, isReadable } = secret;
  const verb = updatedAt ? 'Replace' : 'Store';
  return (
    <li className="flex items-center gap-1.5 py-3 pr-3 pl-5">
      <div className="mr-2 min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="font-mono text-[13px] font-medium wrap-anywhere">{name}</span>
          {!updatedAt && <Badge tone="warn">Not stored yet</Badge>}
          {isReadable === false && <Badge tone="bad">Stored under another key</Badge>}
        </div>
        <p className="text-muted mt-0.5 text-[13px] wrap-anywhere">
          {usedBy.length > 0 ? `Used by ${usedBy.join(', ')}` : 'Not used'}
          {updatedAt && (
            <>
              {' · '}
              <Ago time={updatedAt} />, by {author}
            </>
          )}
        </p>
      </div>
      <Button variant="secondary" size="sm" aria-label={`${verb} ${name}`} onClick={onStore}>
        {verb}
      </Button>
      {updatedAt ? <IconButton icon={Trash2} label={`Delete ${name}`} onClick={onDelete} /> : <span className="w-8" />}
    </li>
  );
}

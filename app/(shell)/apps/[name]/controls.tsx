import { Ellipsis, Pause, Pencil, Play, RefreshCw, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, useTransition, type ReactNode } from 'react';
import type { LiveStatus } from '@/app/(shell)/apps/[name]/use-status';
import { callApi } from '@/app/(shell)/apps/call-api';
import { Button, ButtonLink, IconButton } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Menu, MenuItem } from '@/app/_ui/menu';
import { Notice } from '@/app/_ui/notice';
import type { ProblemDetails } from '@/lib/problem';

export function Controls({ live, onProblem }: { live: LiveStatus; onProblem(problem?: string): void }): ReactNode {
  const { name, state } = live.status;
  const router = useRouter();
  const [asking, setAsking] = useState<'rebuild' | 'delete'>();
  const [isPending, startTransition] = useTransition();
  const isPaused = state === 'paused';

  const togglePause = (): void =>
    startTransition(async () => {
      onProblem((await callApi(isPaused ? 'DELETE' : 'PUT', `/definitions/app/${name}/paused`)).problem?.detail);
      await live.refresh();
    });

  return (
    <div className="flex shrink-0 gap-2">
      <Button variant="secondary" size="sm" disabled={isPending} onClick={togglePause}>
        {isPaused ? <Play /> : <Pause />}
        <span className="max-sm:sr-only">{isPaused ? 'Resume' : 'Pause'}</span>
      </Button>
      <ButtonLink href={`/apps/${name}/edit`} size="sm">
        <Pencil />
        <span className="max-sm:sr-only">Edit</span>
      </ButtonLink>
      <Menu trigger={<IconButton icon={Ellipsis} label="More" variant="secondary" />}>
        <MenuItem icon={RefreshCw} onSelect={() => setAsking('rebuild')}>
          Rebuild
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setAsking('delete')}>
          Delete
        </MenuItem>
      </Menu>
      {asking === 'rebuild' && (
        <Confirm
          title={`Rebuild ${name}?`}
          description="It reads its topic again and makes its datasets anew, and so do the apps downstream. Dashboards keep the old figures until it has caught up. Nothing is sent outside twice."
          labels={['Rebuild', 'Rebuild, and lose that history']}
          call={(insists) => callApi('POST', `/apps/${name}/rebuild?discardHistory=${insists}`)}
          onDone={() => live.refresh().then(() => setAsking(undefined))}
          onClose={() => setAsking(undefined)}
        />
      )}
      {asking === 'delete' && (
        <Confirm
          title={`Delete ${name}?`}
          description="Its state, its datasets and its earlier versions go with it, and so does whatever still waits to be sent. Its topics keep their events."
          labels={['Delete', 'Delete it anyway']}
          isDangerous
          call={(insists) => callApi('DELETE', `/definitions/app/${name}?force=${insists}`)}
          onDone={() => router.push('/apps')}
          onClose={() => setAsking(undefined)}
        />
      )}
    </div>
  );
}

interface ConfirmProps {
  title: string;
  description: string;
  /** At first, and after the server has said what would be lost. */
  labels: [string, string];
  isDangerous?: boolean;
  call(insists: boolean): Promise<{ problem?: ProblemDetails }>;
  onDone(): void | Promise<void>;
  onClose(): void;
}

function Confirm({ title, description, labels, isDangerous, call, onDone, onClose }: ConfirmProps): ReactNode {
  const [refusal, setRefusal] = useState<ProblemDetails>();
  const [isPending, startTransition] = useTransition();
  const insists = refusal?.status === 409;
  const confirm = (): void =>
    startTransition(async () => {
      const { problem } = await call(insists);
      setRefusal(problem);
      if (!problem) await onDone();
    });

  return (
    <Dialog title={title} description={description} onClose={onClose}>
      {refusal && <Notice tone="bad">{refusal.detail}</Notice>}
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          Cancel
        </Button>
        <Button variant={insists || isDangerous ? 'danger' : 'primary'} disabled={isPending} onClick={confirm}>
          {labels[Number(insists)]}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

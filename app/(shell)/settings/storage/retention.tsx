'use client';

import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatRetention, type StoredKind, UNIT_NAMES } from '@/app/(shell)/data/words';
import { saveRetention } from '@/app/(shell)/settings/storage/actions';
import { Button } from '@/app/_ui/button';
import { CallForm } from '@/app/_ui/call-form';
import { Dialog } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input, Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { useAttempt } from '@/app/_ui/use-attempt';
import { isShorter, RETENTION_LOSS } from '@/lib/definitions/retention';
import { parseSpan } from '@/lib/time/units';

interface RetentionProps {
  kind: StoredKind;
  name: string;
  retention?: string;
}

const ABOUT = {
  topic: 'Counted from each event’s arrival. An event that an app has yet to read is always kept.',
  dataset: 'Counted from each record’s own time, or from a summary’s end. Open summaries are always kept.',
};

export function Retention(props: RetentionProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" className="-my-1 -ml-2.5" onClick={() => setOpen(true)}>
        <span className="sr-only">Keep {props.name}: </span>
        <span className="text-ink">{formatRetention(props.retention)}</span>
        <Pencil className="size-3.5!" />
      </Button>
      {isOpen && <RetentionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function RetentionDialog({ kind, name, retention, onClose }: RetentionProps & { onClose(): void }): ReactNode {
  const stored = parseSpan(retention ?? '');
  const [count, setCount] = useState(String(stored?.count ?? 90));
  const [unit, setUnit] = useState<string>(stored?.unit ?? '');
  const attempt = useAttempt();
  const wanted = unit ? count + unit : undefined;
  const deletes = isShorter(wanted, retention);

  return (
    <Dialog title={`How long should ${name} keep its data?`} description={ABOUT[kind]} onClose={onClose}>
      <CallForm
        calling={attempt}
        submit={deletes ? 'Save and delete older data' : 'Save'}
        danger={deletes}
        onSubmit={() => attempt.run(() => saveRetention({ kind, name, retention: wanted }), onClose)}
        onCancel={onClose}
      >
        <div className="grid grid-cols-2 gap-3">
          <Field label="Keep">
            <Select value={unit} onChange={(event) => setUnit(event.target.value)}>
              <option value="">For ever</option>
              {Object.entries(UNIT_NAMES)
                .reverse()
                .map(([value, word]) => (
                  <option key={value} value={value}>
                    For some {word}s
                  </option>
                ))}
            </Select>
          </Field>
          {unit && (
            <Field label="How many">
              <Input type="number" min={1} required value={count} onChange={(event) => setCount(event.target.value)} />
            </Field>
          )}
        </div>
        {deletes && <Notice tone="warn">{RETENTION_LOSS[kind]}</Notice>}
      </CallForm>
    </Dialog>
  );
}

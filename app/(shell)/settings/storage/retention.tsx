'use client';

import { Pencil } from 'lucide-react';
import { type FormEvent, type ReactNode, useState, useTransition } from 'react';
import { formatRetention, type StoredKind, UNIT_NAMES } from '@/app/(shell)/data/words';
import { saveRetention } from '@/app/(shell)/settings/storage/actions';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input, Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { parseSpan } from '@/lib/time/units';

interface RetentionProps {
  kind: StoredKind;
  name: string;
  retention?: string;
}

const WORDS = {
  topic: {
    about: 'Counted from each event’s arrival. An event that an app has yet to read is always kept.',
    warning: 'Older events are deleted at once, for good. Datasets keep their figures, but the topic’s apps can then no longer be rebuilt without losing that history.',
  },
  dataset: {
    about: 'Counted from each record’s own time, or from a summary’s end. Open summaries are always kept.',
    warning: 'Older records are deleted at once, and leave every dashboard. That includes history that you import later.',
  },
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
  const [failure, setFailure] = useState<string>();
  const [pending, start] = useTransition();
  const wanted = unit ? count + unit : undefined;
  const isShorter = (parseSpan(wanted ?? '')?.ms ?? Infinity) < (stored?.ms ?? Infinity);

  function save(event: FormEvent): void {
    event.preventDefault();
    start(async () => {
      const failed = await saveRetention({ kind, name, retention: wanted });
      if (failed) setFailure(failed);
      else onClose();
    });
  }

  return (
    <Dialog title={`How long should ${name} keep its data?`} description={WORDS[kind].about} onClose={onClose}>
      <form onSubmit={save} className="grid gap-4">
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
        {isShorter && <Notice tone="warn">{WORDS[kind].warning}</Notice>}
        {failure && <Notice tone="bad">{failure}</Notice>}
        <DialogActions>
          <Button type="button" variant="secondary" onClick={onClose}>
            Cancel
          </Button>
          <Button variant={isShorter ? 'danger' : 'primary'} disabled={pending}>
            {isShorter ? 'Save and delete older data' : 'Save'}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

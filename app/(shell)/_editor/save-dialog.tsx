import { type ReactNode, useState } from 'react';
import type { Consequences } from '@/app/(shell)/_editor/actions';
import { Dependents } from '@/app/(shell)/_editor/dependents';
import { Diff } from '@/app/(shell)/_editor/diff';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import type { EditPlan, EditWay } from '@/lib/calls/apps';
import { counted } from '@/lib/counted';

interface SaveDialogProps extends Consequences {
  before: string;
  after: string;
  isPending: boolean;
  onSave(way: EditWay | undefined): void;
  onClose(): void;
}

function rebuildInWords({ events, downstream }: EditPlan): string {
  const others = downstream.length > 0 ? ` The apps that it feeds are rebuilt too: ${downstream.join(', ')}.` : '';
  return `Reads ${counted(events, 'event')} again, so the change applies to the past too. Dashboards keep the old figures until it has caught up, and nothing is sent outside twice.${others}`;
}

/** Says what saving will do. No way that loses history is ever chosen beforehand. */
export function SaveDialog({
  plan,
  loss,
  dependents,
  before,
  after,
  isPending,
  onSave,
  onClose,
}: SaveDialogProps): ReactNode {
  const asks = plan?.changesResults;
  const safe = plan?.losesHistory ? (plan.cannotContinue ? undefined : 'continue') : 'rebuild';
  const [way, setWay] = useState<EditWay | undefined>(asks ? safe : undefined);
  const description = asks
    ? 'This changes what the app works out. Choose what happens to its figures so far.'
    : plan
      ? 'Nothing that decides its results has changed, so the app runs on.'
      : (loss ?? 'Others depend on what you have changed.');
  const option = (value: EditWay, title: string, text: string, warning?: string, disabled?: boolean): ReactNode => (
    <label className="has-checked:border-accent has-checked:bg-accent-soft/40 flex gap-3 rounded-xl border p-3 has-enabled:cursor-pointer">
      <input
        type="radio"
        name="way"
        className="accent-accent mt-0.5 size-4 shrink-0"
        disabled={disabled}
        checked={way === value}
        onChange={() => setWay(value)}
      />
      <span className="text-muted text-[13px]">
        <b className={disabled ? 'block font-semibold' : 'text-ink block font-semibold'}>{title}</b> {text}
        {warning && <span className="text-warn mt-1 block"> {warning}</span>}
      </span>
    </label>
  );

  return (
    <Dialog wide title="Save your changes?" description={description} onClose={onClose}>
      <Dependents lead="Saving leaves these without something that they use." dependents={dependents} />
      {asks && (
        <div role="radiogroup" aria-label="Way" className="grid gap-2 sm:grid-cols-2">
          {plan.losesHistory
            ? option('discardHistory', 'Rebuild, and lose history', rebuildInWords(plan), plan.losesHistory)
            : option('rebuild', 'Rebuild', rebuildInWords(plan))}
          {option(
            'continue',
            'Go on from here',
            'Keeps its state and the figures so far. The change applies only to events that it has yet to read.',
            plan.cannotContinue,
            Boolean(plan.cannotContinue),
          )}
        </div>
      )}
      <Diff label="Your changes" before={before} after={after} />
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          Keep editing
        </Button>
        <Button
          variant={loss || way === 'discardHistory' ? 'danger' : 'primary'}
          disabled={isPending || (asks && !way)}
          onClick={() => onSave(loss ? 'discardHistory' : way)}
        >
          {way === 'continue'
            ? 'Save and go on'
            : way
              ? 'Save and rebuild'
              : loss || dependents.length > 0
                ? 'Save all the same'
                : 'Save'}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

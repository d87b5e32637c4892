import { clsx } from 'clsx';
import { Check, LoaderCircle } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Card } from '@/app/_ui/card';

/** One thing at a time, in the middle of the page. It takes the focus, since what had that is gone. */
export function Panel({ title, text, children }: { title: string; text?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Card className="mx-auto grid max-w-xl grid-cols-1 gap-5 p-5 sm:mt-10 sm:p-8">
      <div>
        <h2 ref={focus} tabIndex={-1} className="text-lg font-semibold tracking-tight wrap-anywhere outline-none">
          {title}
        </h2>
        {text && <p className="text-muted mt-1 wrap-anywhere">{text}</p>}
      </div>
      {children}
    </Card>
  );
}

const focus = (element: HTMLElement | null): void => element?.focus();

/** `share` is of the step that is `at`. */
export function Steps({ steps, at, share }: { steps: string[]; at: number; share: number }): ReactNode {
  const percent = Math.round((100 * (at + Math.min(1, Math.max(0, share)))) / steps.length);
  return (
    <>
      <div
        role="progressbar"
        aria-label={steps[at]}
        aria-valuenow={percent}
        className="bg-sunken h-1.5 overflow-hidden rounded-full"
      >
        <div
          className="bg-accent h-full rounded-full transition-[width] duration-300"
          style={{ width: `${Math.max(2, percent)}%` }}
        />
      </div>
      <ol className="grid gap-2.5">
        {steps.map((step, index) => (
          <li
            key={step}
            className={clsx('flex items-center gap-2.5 [&_svg]:size-4', index === at ? 'font-medium' : 'text-faint')}
          >
            {index < at && <Check className="text-good" strokeWidth={3} />}
            {index === at && <LoaderCircle className="text-accent-ink animate-spin" />}
            {index > at && <span className="border-line-strong m-0.5 size-3 rounded-full border" />}
            {step}
          </li>
        ))}
      </ol>
    </>
  );
}

interface AnswerProps {
  label: string;
  detail?: string;
  isChosen?: boolean;
  onClick(): void;
}

export function Answer({ label, detail, isChosen, onClick }: AnswerProps): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={isChosen}
      onClick={onClick}
      className="border-line-strong/70 bg-surface hover:border-accent aria-pressed:border-accent aria-pressed:bg-accent-soft min-w-0 rounded-xl border px-4 py-3 text-left transition"
    >
      <span className="block font-medium wrap-anywhere">{label}</span>
      {detail && <span className="text-muted mt-0.5 block text-[13px]/5 wrap-anywhere">{detail}</span>}
    </button>
  );
}

/** A decision: what it is for on the left, and its controls on the right. */
export function Setting({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className="grid grid-cols-1 items-start gap-x-8 gap-y-3 p-4 sm:p-5 md:grid-cols-[12rem_minmax(0,1fr)]"
    >
      <div>
        <h3 id={id} className="font-semibold">
          {title}
        </h3>
        <p className="text-muted mt-0.5 text-[13px]/5">{text}</p>
      </div>
      <div className="grid grid-cols-1 gap-3">{children}</div>
    </section>
  );
}

interface ChipProps {
  label: string;
  note?: string;
  title?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Chip({ label, note, title, onChange, ...props }: ChipProps): ReactNode {
  return (
    <label
      title={title}
      className="has-checked:border-accent/40 has-checked:bg-accent-soft border-line-strong/70 flex min-h-8 max-w-full items-center gap-2 rounded-lg border px-2.5 text-[13px] transition has-enabled:cursor-pointer"
    >
      <input type="checkbox" className="accent-accent" onChange={({ target }) => onChange(target.checked)} {...props} />
      <span className="truncate font-medium">{label}</span>
      {note && <span className="text-muted shrink-0 text-xs tabular-nums">{note}</span>}
    </label>
  );
}

export function Options({ values }: { values: string[] }): ReactNode {
  return values.map((value) => (
    <option key={value} value={value}>
      {value}
    </option>
  ));
}

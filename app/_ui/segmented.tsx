import type { ReactNode } from 'react';

interface SegmentedProps<Value extends string> {
  label: string;
  /** Labels, by value. */
  choices: Record<Value, string>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** One of a few ways to look at the same thing. */
export function Segmented<Value extends string>({ label, choices, value, onChange }: SegmentedProps<Value>): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className="bg-sunken inline-flex shrink-0 justify-self-start rounded-lg border p-0.5"
    >
      {(Object.keys(choices) as Value[]).map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          className="text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-card min-h-6.5 rounded-md px-2.5 text-[13px] font-medium transition"
          onClick={() => onChange(choice)}
        >
          {choices[choice]}
        </button>
      ))}
    </div>
  );
}

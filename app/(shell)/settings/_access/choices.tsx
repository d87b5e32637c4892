import type { ReactNode } from 'react';

export interface Choice<Value extends string = string> {
  value: Value;
  label?: string;
  hint?: string;
}

interface ChoicesProps<Value extends string> {
  legend: string;
  choices: Choice<Value>[];
  chosen: Value[];
  onChange(chosen: Value[]): void;
}

const LEGEND = 'mb-1.5 text-[13px] font-medium';
const CHOICE =
  'border-line-strong has-checked:border-accent has-checked:bg-accent-soft cursor-pointer rounded-lg border';

const toggled = <Value,>(chosen: Value[], value: Value): Value[] =>
  chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value];

/** A few choices, each with a line that explains it. */
export function Options<Value extends string>({
  legend,
  choices,
  chosen,
  several,
  onChange,
}: ChoicesProps<Value> & { several?: boolean }): ReactNode {
  return (
    <fieldset className="grid min-w-0 gap-1.5">
      <legend className={LEGEND}>{legend}</legend>
      {choices.map(({ value, label, hint }) => (
        <label key={value} className={`${CHOICE} flex items-baseline gap-2.5 px-3 py-2 text-[13px]`}>
          <input
            type={several ? 'checkbox' : 'radio'}
            name={legend}
            checked={chosen.includes(value)}
            onChange={() => onChange(several ? toggled(chosen, value) : [value])}
            className="accent-accent translate-y-0.5"
          />
          <span>
            <span className="font-medium">{label}</span> <span className="text-muted ml-1">{hint}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

/** Any number of names. `empty` is said where there are none to choose from. */
export function Chips({
  legend,
  choices,
  chosen,
  empty,
  onChange,
}: ChoicesProps<string> & { empty: string }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className={LEGEND}>{legend}</legend>
      <div className="flex max-h-48 flex-wrap gap-1.5 overflow-y-auto">
        {choices.length === 0 && <p className="text-faint text-[13px]">{empty}</p>}
        {choices.map(({ value, label = value }) => (
          <label key={value} className={`${CHOICE} flex h-8 max-w-full items-center gap-2 px-2.5 text-[13px]`}>
            <input
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={() => onChange(toggled(chosen, value))}
              className="accent-accent"
            />
            <span className="truncate">{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export const choicesOf = (names: string[]): Choice[] => [...new Set(names)].map((value) => ({ value }));

/** The names in text such as "a, b c". */
export const namesOf = (text: unknown): string[] =>
  String(text ?? '')
    .split(/[\s,]+/)
    .filter(Boolean);

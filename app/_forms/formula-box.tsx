import type { ReactNode } from 'react';
import type { ControlProps } from '@/app/_forms/context';
import { TextArea } from '@/app/_ui/input';

export function FormulaBox({ value, onChange, label, wiring }: ControlProps): ReactNode {
  return (
    <TextArea
      {...wiring}
      aria-label={`${label}: formula`}
      rows={1}
      spellCheck={false}
      className="font-mono text-[13px]!"
      value={String(value ?? '')}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}

import type { ReactNode } from 'react';

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** The control. The label wraps it, so it needs no id. */
  children: ReactNode;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  return (
    <div className="grid gap-1.5">
      <label className="grid gap-1.5 text-[13px] font-medium">
        {label}
        {children}
      </label>
      {hint && <p className="text-faint text-xs">{hint}</p>}
    </div>
  );
}

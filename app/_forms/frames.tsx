import { clsx } from 'clsx';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import { type ReactNode, useContext, useId } from 'react';
import { FormContext, type FormIssue, type ValueProps, type Wiring } from '@/app/_forms/context';
import { isWithin } from '@/app/_forms/shape';

const LABEL = 'text-[13px] font-medium';

export function Errors({ issues }: { issues: FormIssue[] }): ReactNode {
  return [...new Map(issues.map(({ message, isWarning }) => [message, isWarning]))].map(([message, isWarning]) => (
    <p
      key={message}
      role={isWarning ? 'status' : 'alert'}
      className={clsx(
        'flex gap-1.5 text-xs wrap-anywhere [&_svg]:mt-px [&_svg]:size-3.5 [&_svg]:shrink-0',
        isWarning ? 'text-warn' : 'text-bad',
      )}
    >
      {isWarning ? <TriangleAlert /> : <CircleAlert />}
      {message}
    </p>
  ));
}

/** A label above one control, and its errors or else its hint below. */
export function ControlFrame({
  shape,
  path,
  label,
  bare,
  quiet,
  children,
}: ValueProps & { bare?: boolean; children(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId();
  const issues = useContext(FormContext).issues.filter((issue) => isWithin(issue.path, path));

  return (
    <div className="grid grid-cols-1 gap-1.5">
      <label htmlFor={id} title={shape.description} className={bare ? 'sr-only' : LABEL}>
        {label}
      </label>
      {children({ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': issues.some(({ isWarning }) => !isWarning) })}
      <div id={`${id}-notes`} className={quiet && issues.length === 0 ? 'sr-only' : 'grid gap-1 empty:hidden'}>
        <Errors issues={issues} />
        {issues.length === 0 && !bare && shape.description && <p className="text-faint text-xs">{shape.description}</p>}
      </div>
    </div>
  );
}

/** A heading over several controls, with the errors that belong to none of them alone. One control shows its own. */
export function GroupFrame({
  shape,
  path,
  label,
  quiet,
  action,
  isOneControl,
  children,
}: ValueProps & { action?: ReactNode; isOneControl?: boolean; children?: ReactNode }): ReactNode {
  const own = useContext(FormContext).issues.filter((issue) => issue.path === path && !isOneControl);
  return (
    <div role="group" aria-label={label} className="grid grid-cols-1 gap-2">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <p title={shape.description} className={LABEL}>
            {label}
          </p>
          {shape.description && !quiet && <p className="text-faint mt-0.5 text-xs">{shape.description}</p>}
        </div>
        {action}
      </div>
      <Errors issues={own} />
      {children}
    </div>
  );
}

export function Inset({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return <div className={clsx('bg-canvas grid grid-cols-1 gap-3 rounded-xl border p-3', className)}>{children}</div>;
}

import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { formatCell, formatDuration, formatTime } from '@/lib/dashboards/format';
import type { Timeline } from '@/lib/dashboards/records';
import type { Json } from '@/lib/query/schema';

export function TimelineView({
  timeline: { shared, steps },
  timeZone,
}: {
  timeline: Timeline;
  timeZone: string;
}): ReactNode {
  return (
    <>
      {shared.length > 0 && (
        <div className="border-b px-5 py-4">
          <Fields fields={shared} timeZone={timeZone} />
        </div>
      )}
      <ol aria-label="Records" className="p-5">
        {steps.map(({ time, waitMs, fields }, index) => (
          <li key={index} className="group relative pb-5 pl-7 last:pb-0">
            <span className="bg-line-strong absolute top-3 -bottom-2 left-1 w-px group-last:hidden" />
            <span className="bg-series-1 ring-surface absolute top-1.5 left-0 size-2.25 rounded-full ring-4" />
            <p className="text-muted mb-1 flex items-center gap-2 text-[13px]/5">
              {formatTime(time, timeZone)}
              {waitMs !== null && <Badge>{waitMs > 0 ? `${formatDuration(waitMs)} later` : 'at the same time'}</Badge>}
            </p>
            <Fields fields={fields} timeZone={timeZone} />
          </li>
        ))}
      </ol>
    </>
  );
}

function Fields({ fields, timeZone }: { fields: [string, Json][]; timeZone: string }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-5 gap-y-1 text-[13px] wrap-anywhere">
      {fields.map(([field, value]) => (
        <div key={field} className="flex gap-1.5">
          <dt className="text-faint shrink-0">{field}</dt>
          <dd className="font-medium">{formatCell(value, undefined, timeZone)}</dd>
        </div>
      ))}
    </dl>
  );
}

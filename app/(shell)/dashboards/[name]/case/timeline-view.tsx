import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { formatCell, formatDuration, localTime } from '@/lib/dashboards/format';
import type { Step } from '@/lib/dashboards/timeline';
import { SECOND } from '@/lib/time/units';

export function TimelineView({ steps, timeZone }: { steps: Step[]; timeZone: string }): ReactNode {
  const longest = Math.max(...steps.map(({ waitMs }) => waitMs ?? 0));
  const waits = steps.filter(({ waitMs }) => waitMs).length;
  const dayOf = (time: number): string => localTime(time, timeZone).toFormat('ccc d LLL yyyy');

  return (
    <ol aria-label="Events" className="p-5">
      {steps.map(({ time, waitMs, headline, fields }, index) => (
        <li key={index} className="group grid grid-cols-[7.5rem_minmax(0,1fr)] text-[13px]">
          {(index === 0 || dayOf(time) !== dayOf(steps[index - 1].time)) && (
            <p className="text-faint self-end pr-4 pb-1 text-right text-xs font-medium whitespace-nowrap">
              {dayOf(time)}
            </p>
          )}
          {waitMs !== null && waitMs >= SECOND && (
            <Wait ms={waitMs} share={waitMs / longest} isLongest={waits > 1 && waitMs === longest} />
          )}
          <time dateTime={new Date(time).toISOString()} className="col-start-1 pr-4 text-right leading-5 tabular-nums">
            {localTime(time, timeZone).toFormat('HH:mm:ss')}
          </time>
          <div className="border-line-strong relative flex flex-wrap content-start items-baseline gap-x-4 border-l pb-3 pl-5 group-last:border-transparent group-last:pb-0">
            <span className="bg-series-1 ring-surface absolute top-1.5 -left-1.25 size-2.25 rounded-full ring-4" />
            {headline !== undefined && <p className="text-sm/5 font-semibold wrap-anywhere">{headline}</p>}
            <dl className="flex min-w-0 flex-wrap gap-x-4 leading-5 wrap-anywhere">
              {fields.map(([field, value]) => (
                <div key={field} className="flex min-w-0 gap-1.5">
                  <dt className="text-faint shrink-0">{field}</dt>
                  <dd>{formatCell(value, undefined, timeZone)}</dd>
                </div>
              ))}
            </dl>
          </div>
        </li>
      ))}
    </ol>
  );
}

function Wait({ ms, share, isLongest }: { ms: number; share: number; isLongest: boolean }): ReactNode {
  return (
    <p className="border-line-strong col-start-2 flex items-center gap-2 border-l border-dashed pb-3 pl-5 text-xs">
      <span
        className={clsx('h-1.5 min-w-1.5 rounded-full', isLongest ? 'bg-series-3' : 'bg-line-strong')}
        style={{ width: `${share * 45}%` }}
      />
      <span className={isLongest ? 'text-warn font-medium' : 'text-faint'}>
        {formatDuration(ms)} later{isLongest && ', the longest wait'}
      </span>
    </p>
  );
}

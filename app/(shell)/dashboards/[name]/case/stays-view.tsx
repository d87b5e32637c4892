import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { cardClass } from '@/app/_ui/card';
import { formatDuration, formatTime, localTime } from '@/lib/dashboards/format';
import type { StaysChart, Stretch } from '@/lib/dashboards/stays-chart';
import { capitalised, phraseOf } from '@/lib/dashboards/words';

interface Drawn {
  chart: StaysChart;
  timeZone: string;
}

const ROW = 'col-span-full grid grid-cols-subgrid items-center';
/** A dashed border would not keep its rhythm from row to row. */
const DEADLINE = 'w-0.5 bg-[repeating-linear-gradient(var(--color-ink)_0_4px,transparent_4px_7px)]';

function verdictOn({ to, lateMs }: Stretch): string {
  const [gap, isLate] = [formatDuration(Math.abs(lateMs ?? 0)), (lateMs ?? 0) > 0];
  if (to === null) return isLate ? `${gap} overdue` : `${gap} left`;
  return isLate ? `Ended ${gap} late` : `Ended with ${gap} to spare`;
}

const isLate = ({ lateMs }: Stretch): boolean => (lateMs ?? 0) > 0;

/** A case's stays along one time axis, with its deadlines across them. */
export function StaysView({ chart, timeZone }: Drawn): ReactNode {
  const { tracks, deadlines } = chart;
  const stamp = (time: number): string => localTime(time, timeZone).toFormat('d LLL, HH:mm');
  const title = tracks.length > 0 ? 'Stays' : 'Deadline';
  return (
    <section aria-label={title} className={`${cardClass} mb-4 p-5 text-[13px]`}>
      <header className="mb-3 flex flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="mr-auto text-sm font-semibold">{title}</h2>
        {deadlines.map((deadline, index) => (
          <p key={index} className="text-muted flex flex-wrap items-center gap-2">
            <span className={clsx(DEADLINE, 'h-4.5')} />
            Due {stamp(deadline.due ?? deadline.from)}
            <Badge tone={isLate(deadline) ? 'bad' : deadline.to === null ? 'accent' : 'good'}>
              {verdictOn(deadline)}
            </Badge>
          </p>
        ))}
      </header>
      <div className="grid grid-cols-[fit-content(30%)_minmax(0,1fr)_auto] gap-x-4">
        {deadlines.map((deadline, index) => (
          <Row
            key={index}
            label={capitalised(phraseOf(deadline.label))}
            stays={[deadline]}
            isWhole
            {...{ chart, timeZone }}
          />
        ))}
        {tracks.map(({ name, rows }) => (
          <div key={name} role="group" aria-label={phraseOf(name)} className={ROW}>
            {tracks.length > 1 && (
              <h3 className="text-faint col-span-full pt-2 text-xs font-medium">{capitalised(phraseOf(name))}</h3>
            )}
            {rows.map((row) => (
              <Row key={row.label} {...row} {...{ chart, timeZone }} />
            ))}
          </div>
        ))}
        <p className="text-faint col-start-2 flex flex-wrap justify-between gap-x-2 border-t pt-1 text-xs tabular-nums">
          <span>{stamp(chart.from)}</span> <span>{stamp(chart.to)}</span>
        </p>
      </div>
    </section>
  );
}

function Row({
  label,
  stays,
  isWhole,
  chart,
  timeZone,
}: Drawn & { label: string; stays: Stretch[]; isWhole?: boolean }): ReactNode {
  const percentOf = (time: number): number => Math.min(100, ((time - chart.from) / (chart.to - chart.from)) * 100);
  const notes = [
    stays.length > 1 && `${stays.length} stays`,
    stays.some(({ to }) => to === null) && 'open',
    stays.some(isLate) && 'late',
  ].filter(Boolean);
  return (
    <div className={ROW}>
      <p className={clsx('truncate', isWhole && 'font-medium')} title={label}>
        {label}
      </p>
      <div className="relative h-7">
        {stays.map((stay, index) => (
          <span
            key={index}
            title={`${formatDuration(stay.ms)} from ${formatTime(stay.from, timeZone)}${stay.due === null ? '' : `. ${verdictOn(stay)}`}`}
            className={clsx(
              'absolute min-w-1 rounded-sm',
              isWhole ? 'bg-series-5 inset-y-2.5' : 'bg-series-1 inset-y-1.5',
              stay.to === null && 'rounded-r-none mask-r-from-60% mask-r-to-130%',
            )}
            style={{
              left: `${percentOf(stay.from)}%`,
              width: `${percentOf(stay.from + stay.ms) - percentOf(stay.from)}%`,
            }}
          />
        ))}
        {chart.deadlines.map(
          ({ due }, index) =>
            due !== null && (
              <span
                key={index}
                className={clsx(DEADLINE, 'absolute inset-y-0')}
                style={{ left: `${percentOf(due)}%` }}
              />
            ),
        )}
        {!isWhole &&
          stays.map(
            ({ due }, index) =>
              due !== null && (
                <span
                  key={index}
                  title={`This stay’s deadline: ${formatTime(due, timeZone)}`}
                  className="bg-ink ring-surface absolute top-2.5 size-2 -translate-x-1/2 rotate-45 ring-1"
                  style={{ left: `${percentOf(due)}%` }}
                />
              ),
          )}
      </div>
      <p className="text-right font-medium tabular-nums">
        {notes.length > 0 && (
          <span className={clsx('font-normal', stays.some(isLate) ? 'text-bad' : 'text-faint')}>
            {notes.join(', ')} ·{' '}
          </span>
        )}
        {formatDuration(stays.reduce((sum, { ms }) => sum + ms, 0))}
      </p>
    </div>
  );
}

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/app/_ui/badge';
import { Notice } from '@/app/_ui/notice';
import { formatAge, formatTime, UNKNOWN } from '@/lib/dashboards/format';
import type { AppStatus } from '@/lib/link';

const STATES: Record<AppStatus['state'], { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'good' },
  rebuilding: { label: 'Rebuilding', tone: 'accent' },
  paused: { label: 'Paused', tone: 'neutral' },
  retrying: { label: 'Retrying', tone: 'warn' },
  stopped: { label: 'Stopped', tone: 'bad' },
};

const COUNTS = [
  ['received', 'Received'],
  ['processed', 'Processed'],
  ['filtered', 'Filtered'],
  ['duplicate', 'Duplicate'],
  ['rejected', 'Rejected'],
  ['lag', 'Lag'],
] as const;

export function StateBadge({ state }: Pick<AppStatus, 'state'>): ReactNode {
  return <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>;
}

export function describeFlow({ topics, datasets, lastArrival }: AppStatus): string {
  const list = new Intl.ListFormat('en-GB');
  const written = datasets.length > 2 ? `${datasets.length} datasets` : list.format(datasets);
  const writes = written && ` and writes ${written}`;
  const latest = lastArrival ? `Last event ${formatAge(Date.now() - Date.parse(lastArrival))}.` : 'No events yet.';
  return `Reads ${list.format(topics)}${writes}. ${latest}`;
}

export function AppCounts({ app, timeZone }: { app: AppStatus; timeZone: string }): ReactNode {
  // A case's last stay is open for ever, even once the case has ended.
  const open = app.operations.reduce((sum, each) => sum + (each.hasStays ? 0 : each.open), 0);
  const figures = [
    ...COUNTS.map(([key, label]) => [label, app[key].toLocaleString('en')]),
    ['Open keys', open.toLocaleString('en')],
    ['Event time', app.eventTime ? formatTime(Date.parse(app.eventTime), timeZone) : UNKNOWN],
  ];
  return (
    <div className="grid gap-4">
      {app.error && <Notice tone="bad">{app.error}</Notice>}
      {app.outside.map(
        ({ target, error, waiting }) =>
          error && (
            <Notice key={target} tone="warn">
              {waiting.toLocaleString('en')} waiting for {target}, which is being tried again. {error}
            </Notice>
          ),
      )}
      {app.lost > 0 && (
        <Notice tone="bad">
          {app.lost.toLocaleString('en')} records were deleted from the topic before they were read.
        </Notice>
      )}
      <dl className="grid grid-cols-3 gap-4 md:grid-cols-4 lg:grid-cols-9">
        {figures.map(([label, value]) => (
          <div key={label} className="last:col-span-2 md:max-lg:last:col-span-1">
            <dt className="text-faint text-xs">{label}</dt>
            <dd
              className={clsx(
                'mt-0.5 text-lg font-semibold tracking-tight tabular-nums',
                label === 'Rejected' && app.rejected > 0 && 'text-bad',
              )}
            >
              {value}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

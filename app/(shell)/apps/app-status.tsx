import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/app/_ui/badge';
import { Notice } from '@/app/_ui/notice';
import { formatAge } from '@/lib/dashboards/format';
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

export function describeFlow({ topic, datasets, lastArrival }: AppStatus): string {
  const writes = datasets.length > 0 ? ` and writes ${new Intl.ListFormat('en-GB').format(datasets)}` : '';
  const latest = lastArrival ? `Last event ${formatAge(Date.now() - Date.parse(lastArrival))}.` : 'No events yet.';
  return `Reads the topic ${topic}${writes}. ${latest}`;
}

export function AppCounts({ app }: { app: AppStatus }): ReactNode {
  return (
    <div className="grid gap-4">
      {app.error && <Notice tone="bad">{app.error}</Notice>}
      {app.lost > 0 && (
        <Notice tone="bad">
          {app.lost.toLocaleString('en')} records were deleted from the topic before they were read.
        </Notice>
      )}
      <dl className="grid grid-cols-3 gap-4 md:grid-cols-6">
        {COUNTS.map(([key, label]) => (
          <div key={key}>
            <dt className="text-faint text-xs">{label}</dt>
            <dd
              className={`mt-0.5 text-lg font-semibold tracking-tight tabular-nums ${key === 'rejected' && app.rejected > 0 ? 'text-bad' : ''}`}
            >
              {app[key].toLocaleString('en')}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

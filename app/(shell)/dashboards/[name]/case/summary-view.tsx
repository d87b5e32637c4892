import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/app/_ui/badge';
import { cardClass } from '@/app/_ui/card';
import { formatCell } from '@/lib/dashboards/format';
import { formatByName } from '@/lib/dashboards/words';
import type { Json } from '@/lib/query/schema';

const STATUSES = new Map<Json, [string, Tone]>([
  ['open', ['Open', 'accent']],
  ['completed', ['Completed', 'good']],
  ['timedOut', ['Timed out', 'bad']],
]);

const LABELS = new Map([
  ['_time', 'Began'],
  ['_end', 'Ended'],
  ['_due', 'Due'],
  ['_overdue', 'Overdue'],
  ['_events', 'Events'],
]);

interface FactsProps {
  title: string;
  facts: [string, Json][];
  timeZone: string;
}

export function Facts({ title, facts, timeZone }: FactsProps): ReactNode {
  const [status, tone] = STATUSES.get(facts.find(([field]) => field === '_status')?.[1] ?? null) ?? [];
  const shown = facts
    .filter(([field, value]) => value !== null && !['_id', '_version', '_status'].includes(field))
    .toSorted(([a], [b]) => Number(LABELS.has(a)) - Number(LABELS.has(b)));
  return (
    <section className={`${cardClass} p-5`}>
      <header className="mb-3 flex items-center justify-between gap-3">
        <h2 className="font-semibold wrap-anywhere">{title}</h2>
        {status && <Badge tone={tone}>{status}</Badge>}
      </header>
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-2 text-[13px] wrap-anywhere">
        {shown.map(([field, value]) => (
          <div key={field} className="contents">
            <dt className="text-muted">{LABELS.get(field) ?? field}</dt>
            <dd className="text-right font-medium tabular-nums">
              {formatCell(value, formatByName(field) ?? (Number.isInteger(value) ? undefined : 'number'), timeZone)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

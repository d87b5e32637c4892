import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { isBookkeeping } from '@/lib/dashboards/fields';
import type { Json } from '@/lib/query/schema';
import { forEachLeaf } from '@/lib/records/flatten';
import { isFields, type Value } from '@/lib/records/value';

const COLUMNS_MAX = 40;

/** By dotted name, as a dataset would have them, with the record's own fields first. */
export function leavesIn(record: Json): Map<string, Value> {
  const leaves: [string, Value][] = [];
  if (isFields(record)) forEachLeaf(record, (name, value) => leaves.push([name, value]));
  else leaves.push(['text', record]);
  return new Map(leaves.toSorted(([a], [b]) => Number(a.startsWith('_')) - Number(b.startsWith('_'))));
}

export const valueText = (value: Value | undefined): string =>
  value === null || value === undefined ? 'NULL' : typeof value === 'string' ? value : JSON.stringify(value);

/** With `before`, what is new or changed stands out. */
export function RecordView({ record, before }: { record: Json; before?: Json }): ReactNode {
  const old = before === undefined ? undefined : leavesIn(before);
  const leaves = [...leavesIn(record)];
  return (
    <dl className="bg-surface rounded-lg border py-1 font-mono text-xs/5">
      {leaves.map(([name, value]) => (
        <div
          key={name}
          className={clsx(
            'flex flex-wrap justify-between gap-x-3 px-2',
            old && valueText(old.get(name)) !== valueText(value) && 'bg-accent-soft',
          )}
        >
          <dt className="text-muted wrap-anywhere">{name}</dt>
          <dd
            className={clsx('ml-auto line-clamp-6 wrap-anywhere whitespace-pre-wrap', value === null && 'text-muted')}
          >
            {valueText(value)}
          </dd>
        </div>
      ))}
      {leaves.length === 0 && <div className="text-muted px-2 font-sans">No fields.</div>}
    </dl>
  );
}

export function RecordTable({ label, records }: { label: string; records: Json[] }): ReactNode {
  const rows = records.map(leavesIn);
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))]
    .filter((name) => name === '_time' || !isBookkeeping(name))
    .slice(0, COLUMNS_MAX);
  return (
    <div role="region" aria-label={label} tabIndex={0} className="min-h-0 overflow-auto -outline-offset-2">
      <table className="w-full text-left text-xs whitespace-nowrap tabular-nums">
        <thead className="bg-sunken text-muted sticky top-0">
          <tr>
            {columns.map((name) => (
              <th key={name} className="px-3 py-2 font-medium">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((name) => (
                <td
                  key={name}
                  className={clsx('max-w-64 truncate px-3 py-1.5', (row.get(name) ?? null) === null && 'text-faint')}
                >
                  {valueText(row.get(name))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

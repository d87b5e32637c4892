'use client';

import { useRouter, useSearchParams } from 'next/navigation';
import { type ReactNode, useOptimistic, useTransition } from 'react';
import { Select } from '@/app/_ui/input';
import { Segmented } from '@/app/_ui/segmented';
import { withParams } from '@/lib/dashboards/exploration';
import { withSearch } from '@/lib/dashboards/links';

interface InboxFiltersProps {
  view: string;
  /** Labels, by value. */
  views: Record<string, string>;
  /** By the filter's key in the URL: what it can be set to. */
  choices: Record<'alert' | 'dataset' | 'assignee', string[]>;
}

const LABELS = {
  alert: ['Alert', 'Any alert'],
  dataset: ['Dataset', 'Any dataset'],
  assignee: ['Assigned to', 'Any person'],
};

export function InboxFilters({ view, views, choices }: InboxFiltersProps): ReactNode {
  const router = useRouter();
  const [search, show] = useOptimistic(useSearchParams().toString());
  const [isPending, start] = useTransition();
  const params = new URLSearchParams(search);

  function change(key: string, value: string): void {
    const next = withParams(params, { [key]: value ? [value] : [] });
    start(() => {
      show(next.toString());
      router.push(withSearch('/incidents', next), { scroll: false });
    });
  }

  return (
    <div role="group" aria-label="Filters" className="mb-4 flex flex-wrap items-center justify-between gap-3">
      <Segmented
        label="Show"
        choices={views}
        value={(isPending && params.get('show')) || view}
        onChange={(value) => change('show', value)}
      />
      <div className="grid grid-cols-3 gap-2 max-md:w-full md:w-120">
        {(['alert', 'dataset', 'assignee'] as const).map((key) => (
          <Select
            key={key}
            aria-label={LABELS[key][0]}
            value={params.get(key) ?? ''}
            onChange={({ target }) => change(key, target.value)}
          >
            <option value="">{LABELS[key][1]}</option>
            {[...new Set([...choices[key], params.get(key) ?? ''])].filter(Boolean).map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </Select>
        ))}
      </div>
    </div>
  );
}

'use client';

import { ChevronDown, GitCompareArrows, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { Filters } from '@/app/(shell)/dashboards/[name]/_bar/filters';
import { RangePicker } from '@/app/(shell)/dashboards/[name]/_bar/range-picker';
import { SearchList } from '@/app/(shell)/dashboards/[name]/_bar/search-list';
import { Button } from '@/app/_ui/button';
import { Menu, MenuChoices } from '@/app/_ui/menu';
import { Popover } from '@/app/_ui/popover';
import { zoneSuggestions } from '@/app/_ui/zones';
import { COMPARISONS, withParams } from '@/lib/dashboards/exploration';
import type { View } from '@/lib/dashboards/view';

export interface BarProps {
  view: View;
  params: URLSearchParams;
  onChange(params: URLSearchParams): void;
}

/** A field to filter by, and the dataset whose values are offered for it. */
export interface FilterField {
  field: string;
  dataset: string;
}

interface ExploreBarProps extends BarProps {
  fields: FilterField[];
  /** False for records, which have no baseline. */
  compares?: boolean;
  status?: ReactNode;
  /** Notices, which stay in sight with the bar. */
  children?: ReactNode;
}

export function ExploreBar({ fields, compares = true, status, children, ...bar }: ExploreBarProps): ReactNode {
  return (
    <div className="bg-canvas/90 sticky top-0 z-20 -mx-4 mb-1 grid grid-cols-1 gap-2 px-4 py-3 backdrop-blur-md lg:-mx-8 lg:px-8">
      <div role="group" aria-label="View" className="flex flex-wrap items-center gap-2">
        <RangePicker {...bar} />
        {compares && <ComparePicker {...bar} />}
        <ZonePicker {...bar} />
        <span className="bg-line-strong mx-1 h-5 w-px max-md:hidden" />
        <Filters {...bar} fields={fields} />
        <span className="ml-auto pl-2 empty:hidden">{status}</span>
      </div>
      {children}
    </div>
  );
}

function ComparePicker({ view: { compare }, params, onChange }: BarProps): ReactNode {
  const isUsual = compare === 'default';
  return (
    <Menu
      trigger={
        <Button variant="secondary" size="sm" aria-label={`Compare: ${COMPARISONS[compare]}`}>
          <GitCompareArrows className="text-faint" />
          <span className={isUsual ? 'max-sm:hidden' : undefined}>{isUsual ? 'Compare' : COMPARISONS[compare]}</span>
          <ChevronDown className="text-faint max-sm:hidden" />
        </Button>
      }
    >
      <MenuChoices
        choices={COMPARISONS}
        value={compare}
        onChange={(choice) => onChange(withParams(params, { compare: choice === 'default' ? [] : [choice] }))}
      />
    </Menu>
  );
}

function ZonePicker({ view: { timeZone }, params, onChange }: BarProps): ReactNode {
  return (
    <Popover
      label="Time zone"
      align="start"
      trigger={
        <Button variant="secondary" size="sm" aria-label={`Time zone: ${timeZone}`}>
          <Globe className="text-faint" />
          <span className={params.has('zone') ? undefined : 'max-sm:hidden'}>
            {timeZone.split('/').at(-1)?.replaceAll('_', ' ')}
          </span>
        </Button>
      }
    >
      {(close) => (
        <SearchList
          label="Find a time zone"
          items={[
            ...(params.has('zone') ? [{ value: '', label: 'The dashboard’s own' }] : []),
            ...zoneSuggestions().map((zone) => ({ ...zone, label: zone.value.replaceAll('_', ' ') })),
          ]}
          chosen={[timeZone]}
          onPick={(zone) => {
            onChange(withParams(params, { zone: zone ? [zone] : [] }));
            close();
          }}
        />
      )}
    </Popover>
  );
}

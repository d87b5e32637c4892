import { type ReactNode, useState } from 'react';
import { Segments, type SegmentsProps } from '@/app/_explain/segments';
import type { Causes } from '@/lib/explain/question';
import { describeFinding, describeMethod } from '@/lib/explain/wording';

/** Lower ranks mostly repeat the higher ones. */
const SHOWN_FIRST = 4;

/** What an explanation found, with its segments to choose from. */
export function CausesView({
  causes,
  ...props
}: { causes: Causes } & Omit<SegmentsProps, 'label' | 'rows'>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { segments, finding } = causes;
  const leading = segments.filter(({ standsOut }) => standsOut).slice(0, SHOWN_FIRST);
  const rows = showsAll ? segments : leading;
  return (
    <div className="grid grid-cols-1 gap-3">
      <p className={finding === 'segments' ? 'wrap-anywhere' : 'bg-sunken rounded-lg px-3 py-2.5'}>
        {describeFinding(causes)}
      </p>
      {rows.length > 0 && (
        <div className="-mx-2">
          <Segments label="Segments" rows={rows} {...props} />
        </div>
      )}
      {segments.length > leading.length && (
        <button
          type="button"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
          className="text-accent-ink cursor-pointer justify-self-start rounded-sm text-[13px] font-medium hover:underline"
        >
          {showsAll
            ? 'Show fewer'
            : leading.length > 0
              ? `Show ${segments.length - leading.length} more`
              : 'Show the nearest segments'}
        </button>
      )}
      {finding !== 'no-data' && <p className="text-faint text-xs wrap-anywhere">{describeMethod(causes)}</p>}
    </div>
  );
}

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { figure } from '@/lib/alerts/wording';
import type { Format } from '@/lib/dashboards/measure';
import type { Segment } from '@/lib/explain/types';
import { nameOfSegment, wholePercent } from '@/lib/explain/wording';

/** A segment that an explanation found, or a series that an alert watches. */
export type SegmentRow = Pick<Segment, 'segment' | 'actual' | 'expected'> & Partial<Segment>;

export interface SegmentsProps {
  label: string;
  rows: SegmentRow[];
  format?: Format;
  chosen?: SegmentRow['segment'];
  /** With nothing when the chosen one is clicked again. */
  onChoose(segment?: SegmentRow['segment']): void;
}

export const isSameSegment = (a: SegmentRow['segment'], b: SegmentRow['segment'] = {}): boolean =>
  Object.keys(a).length === Object.keys(b).length &&
  Object.keys(a).every((field) => JSON.stringify(a[field]) === JSON.stringify(b[field]));

export function Segments({ label, rows, format, chosen, onChoose }: SegmentsProps): ReactNode {
  const hasShares = rows.some(({ share }) => share !== undefined);
  const hasExpected = rows.some(({ expected }) => expected !== null);
  return (
    <table aria-label={label} className="w-full text-[13px] tabular-nums [&_:is(th,td)]:px-2">
      <thead className="text-faint text-xs">
        <tr className="text-right *:pb-1.5 *:align-bottom *:font-medium">
          <th scope="col" className="w-full text-left">
            Segment
          </th>
          <th scope="col">Actual</th>
          {hasExpected && <th scope="col">Expected</th>}
          {hasShares && (
            <th scope="col" className="sm:whitespace-nowrap">
              Share of gap
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const { segment, actual, expected, share, split, standsOut = true } = row;
          const isChosen = isSameSegment(segment, chosen);
          return (
            <tr
              key={JSON.stringify(segment)}
              className={clsx(
                'relative border-t text-right',
                isChosen ? 'bg-accent-soft' : 'hover:bg-sunken/60',
                !standsOut && 'text-muted',
              )}
            >
              <th scope="row" className="py-2 text-left font-normal">
                <button
                  type="button"
                  aria-pressed={isChosen}
                  onClick={() => onChoose(isChosen ? undefined : segment)}
                  className={clsx(
                    'cursor-pointer rounded-sm text-left wrap-anywhere after:absolute after:inset-0',
                    standsOut && 'font-medium',
                  )}
                >
                  {nameOfSegment(row)}
                </button>
                {split && <Split {...split} />}
              </th>
              <td className="whitespace-nowrap">{figure(actual, { format })}</td>
              {hasExpected && <td className="text-muted whitespace-nowrap">{figure(expected, { format }, actual)}</td>}
              {share !== undefined && (
                <td>
                  <span className="flex items-center justify-end gap-2">
                    <span className="bg-line h-1.5 w-12 shrink-0 overflow-hidden rounded-full max-sm:hidden">
                      <span
                        className={clsx('block h-full rounded-full', standsOut ? 'bg-accent' : 'bg-faint/60')}
                        style={{ width: wholePercent(Math.min(1, share)) }}
                      />
                    </span>
                    <span className="min-w-9">{wholePercent(share)}</span>
                  </span>
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Split({ rate, mix, weight, expectedWeight }: NonNullable<Segment['split']>): ReactNode {
  if (rate >= mix) return <Badge className="ml-2">Rate</Badge>;
  return (
    <>
      <Badge className="ml-2">Mix</Badge>
      <span className="text-muted block text-xs">
        {wholePercent(weight)} of the whole, usually {wholePercent(expectedWeight)}
      </span>
    </>
  );
}

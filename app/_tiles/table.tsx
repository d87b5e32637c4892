import { clsx } from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { TileEmpty, TileFootnote } from '@/app/_tiles/states';
import type { TileProps } from '@/app/_tiles/tile-props';
import { formatCell } from '@/lib/dashboards/format';
import type { Column } from '@/lib/dashboards/tiles/table';
import type { Json } from '@/lib/query/schema';

export function TableBody({ tile, reading: { columns, rows, more }, ...shared }: TileProps<'table'>): ReactNode {
  if (rows.length === 0) return <TileEmpty />;
  const alignments = columns.map((_, index) => {
    const values = rows.map((row) => row[index]).filter((value) => value !== null);
    return index > 0 && values.length > 0 && values.every((value) => typeof value === 'number')
      ? 'text-right'
      : 'text-left';
  });

  return (
    <>
      <div tabIndex={0} role="group" aria-label={`${tile.title}, rows`} className="-mx-2 max-h-120 overflow-auto">
        <table className="w-full text-[13px] whitespace-nowrap [&_.text-right+.text-left]:pl-8">
          <thead className="bg-surface text-faint sticky top-0 text-xs">
            <tr>
              {columns.map(({ label, field, measure }, index) => (
                <th key={index} scope="col" className={clsx('px-2 pb-2 font-medium', alignments[index])}>
                  {label ?? field ?? measure}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, rowIndex) => (
              <tr key={rowIndex} className="hover:bg-sunken/60 border-t">
                {row.map((value, index) => (
                  <td
                    key={index}
                    className={clsx(
                      'h-9 max-w-72 truncate px-2',
                      alignments[index],
                      alignments[index] === 'text-right' && 'tabular-nums',
                    )}
                  >
                    <Cell value={value} column={columns[index]} {...shared} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more && <TileFootnote>First {rows.length} rows; there are more</TileFootnote>}
    </>
  );
}

interface CellProps {
  value: Json;
  column: Column;
  dashboard: string;
  timeZone: string;
}

function Cell({ value, column: { format, measure, link }, dashboard, timeZone }: CellProps): ReactNode {
  const text = formatCell(value, format ?? (measure ? 'number' : undefined), timeZone);
  if (!link || typeof value === 'object') return <span title={text}>{text}</span>;
  return (
    <Link
      href={`/dashboards/${dashboard}/records?${new URLSearchParams({ ...link, value: String(value) })}`}
      prefetch={false}
      className="text-accent-ink font-medium hover:underline"
    >
      {text}
    </Link>
  );
}

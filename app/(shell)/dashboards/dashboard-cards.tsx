import { ChartColumn, ChartNoAxesCombined, ChartBarDecreasing, Hash, type LucideIcon, Table2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { cardClass } from '@/app/_ui/card';
import type { Dashboard, Tile } from '@/lib/dashboards/schema';

const ICONS: Record<Tile['type'], LucideIcon> = {
  kpi: Hash,
  timeseries: ChartNoAxesCombined,
  breakdown: ChartBarDecreasing,
  table: Table2,
};

export function DashboardCards({ dashboards }: { dashboards: Dashboard[] }): ReactNode {
  return (
    <ul className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
      {dashboards.map(({ name, title, description, tiles }) => (
        <li key={name} className="grid min-w-0">
          <Link
            href={`/dashboards/${name}`}
            className={`${cardClass} hover:border-line-strong overflow-hidden transition`}
          >
            <Outline tiles={tiles} />
            <div className="p-4">
              <div className="flex items-center justify-between gap-2">
                <h2 className="truncate font-semibold">{title ?? name}</h2>
                <SimulatedBadge name={name} />
              </div>
              <p className="text-muted mt-1 line-clamp-2 text-[13px]">
                {description ?? tiles.map((tile) => tile.title).join(' · ')}
              </p>
            </div>
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** The layout in miniature, to tell dashboards apart at a glance. */
function Outline({ tiles }: { tiles: Tile[] }): ReactNode {
  return (
    <div
      aria-hidden
      className="bg-sunken/60 grid h-36 grid-cols-12 content-start gap-1.5 overflow-hidden border-b px-5 pt-5"
    >
      {tiles.map((tile, index) => {
        const Icon = tile.type === 'timeseries' && tile.style === 'bars' ? ChartColumn : ICONS[tile.type];
        return (
          <div
            key={index}
            className="bg-surface grid place-items-center rounded-md border"
            style={{ gridColumn: `span ${tile.width}`, height: tile.type === 'kpi' ? 28 : 52 }}
          >
            <Icon className="text-series-1 size-4 opacity-70" />
          </div>
        );
      })}
    </div>
  );
}

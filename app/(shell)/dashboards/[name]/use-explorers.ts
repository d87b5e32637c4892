import { useRouter } from 'next/navigation';
import { useMemo } from 'react';
import { pushSearch } from '@/app/(shell)/dashboards/[name]/push-search';
import { actionsOf, type TilePlace } from '@/app/(shell)/dashboards/[name]/tile-actions';
import type { Explore } from '@/app/_tiles/explore';
import {
  encodeValue,
  readFilters,
  withFilter,
  withParams,
  withRange,
  withValueToggled,
} from '@/lib/dashboards/exploration';
import { nameOfField } from '@/lib/dashboards/fields';
import { casePath, exportPath, recordsPath } from '@/lib/dashboards/links';
import type { Dashboard } from '@/lib/dashboards/schema';
import { datasetOf } from '@/lib/dashboards/view';
import { SECOND } from '@/lib/time/units';

/** By dataset: the fields that each identify a case. */
export type CaseFields = Record<string, string[] | undefined>;

type Editing = Pick<TilePlace, 'mayEdit' | 'onFailure'>;

const secondOf = (time: number): string => new Date(time * SECOND).toISOString().replace('.000', '');

/** What each tile's clicks do. All of it is a change of the URL. */
export function useExplorers(
  dashboard: Dashboard,
  search: string,
  caseFields: CaseFields,
  editing: Editing,
): Explore[] {
  const router = useRouter();
  const { mayEdit, onFailure } = editing;
  return useMemo(() => {
    const { name, tiles } = dashboard;
    const params = new URLSearchParams(search);
    const filters = readFilters(params);

    return tiles.map((tile, index): Explore => {
      const drillKey = `drill.${index}`;
      const drilled = params.getAll(drillKey);
      const own = datasetOf(tile, dashboard);
      return {
        interactive: true,
        filters,
        toggleFilter: (field, value) => pushSearch(withValueToggled(params, nameOfField(field), value)),
        setFilters: (chosen) => pushSearch(chosen.reduce(withFilter, params)),
        zoom: (from, to) =>
          pushSearch(
            withRange(params, { from: secondOf(Math.floor(from / SECOND)), to: secondOf(Math.ceil(to / SECOND)) }),
          ),
        drill: (value) => pushSearch(withParams(params, { [drillKey]: [...drilled, encodeValue(value)] })),
        drillUp: () => pushSearch(withParams(params, { [drillKey]: drilled.slice(0, -1) })),
        setPage: (page) => pushSearch(withParams(params, { [`page.${index}`]: page > 0 ? [String(page + 1)] : [] })),
        openRecords(extra = []) {
          const narrowed = extra.reduce(
            (sofar, { field, values }) => withFilter(sofar, { field: nameOfField(field), values }),
            params,
          );
          router.push(recordsPath(name, narrowed, index));
        },
        caseLink(text, value, dataset) {
          const field = nameOfField(text);
          if (value === null || (!dataset && !caseFields[own]?.includes(field))) return undefined;
          return casePath(name, params, dataset ?? own, [[field, value]]);
        },
        actions: actionsOf(tile, { dashboard: name, index, search, mayEdit, onFailure, go: router.push }),
        exports: {
          figures: exportPath(name, params, index, 'figures'),
          records: exportPath(name, params, index, 'records'),
        },
      };
    });
  }, [dashboard, search, caseFields, router, mayEdit, onFailure]);
}

import { START } from '@/lib/forecast/testing/series';
import { HOUR } from '@/lib/time/units';
import { advance } from '../advance';
import { announce, announceFault, findingOf } from '../findings';
import { ruleOf } from '../rule';
import { alertSchema } from '../schema';
import { startingState } from '../state';

export const hour = (count) => START + count * HOUR;

/** An hourly alert, a period at a time. Its state goes through JSON at each, as in a restart. */
export function drive(keys, forecast?) {
  const alert = alertSchema.parse({ kind: 'alert', name: 'sales', dataset: 'sales', measure: 'SUM(n)', ...keys });
  const rule = ruleOf(alert, { measures: {}, timeZone: 'UTC', forecast });
  const readings = { cells: new Map(), guesses: new Map(), begins: START };
  const [hushes, found] = [{}, new Map()];
  let [state, hours] = [startingState(0), 0];
  const occasion = (now) => ({ now, url: '', hushes, targets: [] });

  function step(given, quietUpTo) {
    const values = typeof given === 'object' && given !== null ? Object.entries(given) : [[undefined, given]];
    for (const [key, value] of values.filter(([, value]) => value !== null)) {
      const id = JSON.stringify(key === undefined ? [] : [key]);
      readings.cells.set(id, (readings.cells.get(id) ?? new Map()).set(hour(hours), { value, records: 1 }));
    }
    const periods = [[hour(hours), hour(++hours)]];
    ({ state } = advance({ rule, run: 'r', state, periods, readings, hushes, quietUpTo }));
    const records = announce(rule, state, occasion(hour(hours)));
    state = JSON.parse(JSON.stringify(state));
    for (const tracked of Object.values(state.incidents)) found.set(tracked.id, findingOf(rule, tracked));
    return records;
  }

  return {
    hushes,
    readings,
    incidents: () => [...found.values()],
    series: () => state.series,
    /** Each is an hour's value, or values by segment, or null for no records. Gives the notifications. */
    live: (...periods) => periods.flatMap((values) => step(values, 0)),
    history: (...periods) => periods.flatMap((values) => step(values, Infinity)),
    fault: (why, now) => announceFault(rule, state, why, occasion(now)),
  };
}

import { addsUp, allOf } from '@/lib/dashboards/tiles/scope';
import { explain } from '@/lib/explain/explain';
import type { Against } from '@/lib/explain/types';
import { limits } from '@/lib/limits';
import type { Ask } from '@/lib/schedule/job';
import { breachesOf } from './findings';
import type { Finding } from './incident';
import type { Rule } from './rule';
import type { AlertState, Tracked } from './state';

const AGAINST: Partial<Record<string, Against>> = { previous: 'recent', day: 'days', week: 'weeks' };

/** Changes when an incident gets worse or spreads. */
export function shapeOfIncident(tracked: Tracked): string {
  const breaches = breachesOf(tracked);
  return [breaches[0].worst.time, breaches[0].worst.isEarly, breaches.length].join();
}

/** The newest of those whose causes are missing or out of date. Open cases have no usual period to be held against. */
export function unexplained({ watched }: Rule, state: AlertState): Tracked[] {
  if (watched.open || watched.when.type === 'silence') return [];
  const newest = Object.values(state.incidents).reverse();
  return newest.filter(
    (tracked, index) =>
      (!tracked.isHistory || index < limits.incidentsExplainedMax) && tracked.explained !== shapeOfIncident(tracked),
  );
}

/** Of its worst period. One series is looked into. For several, the whole is, and their own fields count too. */
export async function causesOf(
  { watched }: Rule,
  tracked: Tracked,
  fields: string[],
  ask: Ask,
): Promise<Finding['causes']> {
  const { dataset, measure, time, every, timeZone, when } = watched;
  const breaches = breachesOf(tracked);
  const [{ worst, from, where: own, segment }] = breaches;
  const isOne = breaches.length === 1;
  const by = isOne
    ? fields.filter((field) => !Object.hasOwn(segment, field))
    : [...new Set([...Object.keys(segment), ...fields])].slice(0, limits.explainFieldsMax);
  if (by.length === 0) return null;
  const where = allOf(watched.where, isOne ? own : undefined);
  const expected = isOne && when.type !== 'target' && addsUp(measure) ? (worst.expected ?? undefined) : undefined;
  const against = when.type === 'change' ? AGAINST[when.against] : undefined;
  const request = {
    dataset,
    measure,
    time,
    every,
    timeZone,
    where,
    by,
    at: worst.time,
    since: from,
    expected,
    against,
  };
  return { ...(await explain(request, ask)), at: worst.time, where, by };
}

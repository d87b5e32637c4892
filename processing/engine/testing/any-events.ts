import fc from 'fast-check';
import { at } from './drive';

const FIELDS = `fields:
          n: COUNT(*)
          total: SUM(v)
          mean: AVG(v) FILTER (WHERE type = 'line')
          least: MIN(v)
          who: COUNT(DISTINCT who)
          first: FIRST(v)
          last: LAST(type)
          spread: STDDEV_SAMP(v)
          mid: MEDIAN(v)
          took: DURATION(type = 'made', type = 'paid')`;

const operation = (name, settings) => `
      - name: ${name}
        ${settings}
        ${FIELDS}
        egresses:
          - dataset: ${name}
          - { dataset: ${name}-busy, selector: n = 2 OR total > 50 }
          - { topic: ${name} }`;

/** Every kind of operation whose rows must not depend on the order of arrival. */
export const ORDER_FREE_APP = `
timeZone: Europe/London
ingress: { topic: in, time: at, id: id, egresses: [{ dataset: events }] }
contexts:
  - name: c
    key: { k: k }
    operations:${[
      operation('cases', "complete: type = 'paid'\n        timeout: 3h"),
      operation(
        'reopened',
        "complete: type = 'paid'\n        reopen: type = 'made'\n        due: _time + n * INTERVAL '2' HOUR",
      ),
      operation('stays', 'window: { stage: type }\n        timeout: 1h'),
      operation('hours', 'window: 1h'),
      operation('hops', 'window: { size: 1d, every: 6h }'),
      operation('sessions', 'window: { gap: 40m }'),
    ].join('')}`;

/** With those that follow arrival as well. */
export const WHOLE_APP = `remember: 2h${ORDER_FREE_APP}${[
  operation('uses', "start: type = 'made'\n        complete: type = 'paid'"),
  operation('rising', 'selector: SUMMARY(n) IS NULL OR v > SUMMARY(least)'),
].join('')}`;

const namesOf = (yaml, type) => [...yaml.matchAll(new RegExp(`${type}: ([\\w-]+)`, 'g'))].map(([, name]) => name);

export const datasetsOf = (yaml) => namesOf(yaml, 'dataset');
export const topicsOf = (yaml) => namesOf(yaml, 'topic');

/** Across a clock change, with no two at one time, some sent twice, and some that will be rejected. */
export const anyEvents = fc
  .uniqueArray(
    fc.record({
      slot: fc.nat(120),
      k: fc.constantFrom(17, '17', 'b', '😀', '\uffef', null),
      type: fc.constantFrom('made', 'line', 'line', 'paid', null),
      who: fc.constantFrom('ann', 'bob', 'cy', null),
      v: fc.oneof({ arbitrary: fc.integer({ min: -20, max: 60 }), weight: 8 }, fc.constantFrom(null, 'ask', '2.5')),
      twice: fc.boolean(),
    }),
    { selector: ({ slot }) => slot, minLength: 1, maxLength: 60, size: 'max' },
  )
  .map((events) =>
    events.flatMap(({ slot, twice, ...fields }) => {
      const event = { id: slot, at: +at('2026-10-24T18:00:00Z') + slot * 600_000, ...fields };
      return twice ? [event, event] : [event];
    }),
  );

export function cut(items, lengths) {
  const pieces = [];
  for (let next = 0; next < items.length; next += pieces.at(-1).length) {
    pieces.push(items.slice(next, next + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}

export const anyLengths = fc.array(fc.integer({ min: 1, max: 15 }), { minLength: 1 });

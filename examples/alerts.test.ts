import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import bikesText from '@/examples/bikes/definitions.yaml';
import ordersText from '@/examples/orders/definitions.yaml';
import { topCauseOf } from '@/lib/alerts/findings';
import { getDefinition } from '@/lib/control/catalogue';
import { listIncidents } from '@/lib/control/incidents';
import { freshControl } from '@/lib/control/testing/database';
import { chance } from '@/lib/forecast/testing/series';
import { DAY, HOUR, floorTo } from '@/lib/time/units';
import { bikes, bikeWeather } from '@/processing/connectors/simulator/bikes';
import { orders } from '@/processing/connectors/simulator/orders';
import { paymentsAreFailing } from '@/processing/connectors/simulator/shop';
import { SKIES, docksAreJammed, weatherAt } from '@/processing/connectors/simulator/town';
import { startWorker } from '@/processing/testing/service';

const control = freshControl();
const { uniform } = chance(Number(process.env.SEED ?? 1));

/** Each on another weekday, and at any hour and season. For more: STARTS=28 npx vitest run examples/alerts */
const STARTS = Array.from({ length: Number(process.env.STARTS ?? 3) }, (_, index) => {
  const day = 7 * Math.floor(52 * uniform()) + ((3 * index) % 7);
  return new Date(Date.UTC(2025, 0, 4 + day) + Math.floor(uniform() * DAY)).toISOString();
});

/** Only what the two alerts read, since the rest would triple the time. */
const DEFINITIONS = [ordersText, bikesText]
  .flatMap((text) => parseAllDocuments(text).map((document) => document.toJS()))
  .filter(
    ({ kind, name }) =>
      !['source', 'dashboard', 'briefing'].includes(kind) && `${kind} ${name}` !== 'forecast demo-journeys',
  )
  .filter(({ kind, name }) => `${kind} ${name}` !== 'dataset demo-orders')
  .map((each) =>
    each.contexts ? { ...each, contexts: each.contexts.filter(({ name }) => name === 'journey') } : each,
  );

const hoursOf = ({ from, to }, began) =>
  Array.from({ length: Math.ceil(((to ?? began) - from) / HOUR) }, (_, index) => from + index * HOUR);

test.each(STARTS)(
  'a demo begun at %s finds both incidents, and not the rain',
  async (start) => {
    const began = Date.parse(start);
    const worker = await startWorker(control);
    await worker.apply(DEFINITIONS.map((each) => JSON.stringify(each)).join('\n---\n'));
    const load = (topic, scenario, isWanted = () => true) =>
      worker.send(topic, scenario.eventsBetween(began - scenario.historyMs, began, began).filter(isWanted), {
        file: { id: topic, more: false, history: true },
      });
    await load('demo-orders', orders, ({ type }) => type.startsWith('pa'));
    await load('demo-BIKESHARING.WEATHER', bikeWeather);
    await load('demo-BIKESHARING.LOCATION', bikes);
    async function incidentsOf(alert) {
      const judgedUpTo = async () => (await worker.calls.alertStatus(alert)).at ?? 0;
      await expect
        .poll(judgedUpTo, { interval: 200, timeout: 240_000 })
        .toBeGreaterThanOrEqual(floorTo(began, HOUR) - HOUR);
      // A pause waits for the step to have stored its incidents.
      await worker.calls.setPaused((await getDefinition('alert', alert)).id, true);
      return listIncidents({}, { alert, from: began - 2 * DAY });
    }

    const payments = await incidentsOf('demo-payment-failures');
    const journeys = await incidentsOf('demo-fewer-journeys');
    const isFailing = (hour) => paymentsAreFailing(hour, 'Germany', 'Mobile app');
    const causes = payments
      .filter((each) => hoursOf(each, began).some(isFailing))
      .map((each) => each.causes.segments[0]);
    const truth = { region: 'Germany', channel: 'Mobile app' };
    expect(causes).toContainEqual(expect.objectContaining({ segment: truth, standsOut: true }));
    // In a quiet hour of the night, all of a channel's payments may be from one region.
    for (const { segment } of causes) expect(truth).toMatchObject(segment);

    const [jam, ...others] = journeys;
    expect(others).toEqual([]);
    expect(docksAreJammed(jam.breaches[0].worst.time, jam.breaches[0].segment.area, began)).toBe(true);
    expect(topCauseOf(jam)).toMatch(/^area Riverside accounts/);
    const { definition } = await getDefinition('alert', 'demo-fewer-journeys');
    expect((await worker.calls.backtestAlert(definition)).incidents[0]).toMatchObject({ from: jam.from, to: jam.to });
    const lull = hoursOf({ from: began - 52 * HOUR, to: began }).find(
      (hour) => weatherAt(floorTo(hour, HOUR)).sky === SKIES.downpour,
    );
    const judged = await worker.rows('demo-journeys-by-area.forecast', {
      where: 'lead = 1',
      from: floorTo(lull, HOUR),
      to: lull + 1,
    });
    expect(judged).toHaveLength(4);
  },
  300_000,
);

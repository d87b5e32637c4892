import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ORDER_LIFE_MAX_MS } from '@/processing/connectors/simulator/order-life';
import { ordersScenario } from '@/processing/connectors/simulator/orders';
import { DAY, HOUR, SECOND } from '@/lib/time/units';

const now = Date.parse('2026-03-11T03:00:00Z');
/** A fresh simulator, whose source began then. */
function shopSince(began) {
  const scenario = ordersScenario();
  return { ...scenario, eventsBetween: (from, to) => scenario.eventsBetween(from, to, began) };
}
const shop = shopSince(now);
const history = shop.eventsBetween(now - shop.historyMs, now);
const ofType = (type) => history.filter((event) => event.type === type);

test('the history is small enough to load at once, in order, with no id twice', () => {
  expect(history.length).toBeGreaterThan(70_000);
  expect(history.length).toBeLessThan(105_000);
  const times = history.map(({ at }) => at);
  expect(times).toEqual(times.toSorted());
  expect(new Set(history.map(({ eventId }) => eventId)).size).toBe(history.length);
});

test('cutting a period anywhere, with a fresh simulator for the rest, gives the same events', () => {
  const [from, to] = [now - 2 * HOUR, now];
  const whole = shop.eventsBetween(from, to);
  fc.assert(
    fc.property(fc.integer({ min: from, max: to }), (cut) => {
      expect([...shop.eventsBetween(from, cut), ...shopSince(now).eventsBetween(cut, to)]).toEqual(whole);
    }),
    { numRuns: 8 },
  );
});

test('a later start changes no order', () => {
  const withoutViews = (scenario) => scenario.eventsBetween(now - DAY, now).filter(({ type }) => type !== 'viewed');
  expect(withoutViews(shopSince(now + DAY))).toEqual(withoutViews(shop));
});

test('something happens in most seconds, even at night', () => {
  const seconds = Array.from({ length: 300 }, (_, index) => now + index * SECOND);
  expect(seconds.filter((start) => shop.eventsBetween(start, start + SECOND).length > 0).length).toBeGreaterThan(150);
});

test('evenings are busier than nights', () => {
  const createdAt = (hour) => ofType('created').filter(({ at }) => new Date(at).getUTCHours() === hour).length;
  expect(createdAt(19)).toBeGreaterThan(3 * createdAt(3));
});

test('every order ends, invoiced or cancelled', () => {
  const ended = new Set([...ofType('invoiced'), ...ofType('cancelled')].map(({ orderId }) => orderId));
  const old = ofType('created').filter(({ at }) => Date.parse(at) < now - ORDER_LIFE_MAX_MS);
  expect(old.length).toBeGreaterThan(1000);
  expect(old.filter(({ orderId }) => !ended.has(orderId))).toEqual([]);
});

test('most failed payments come from one region and channel', () => {
  const failures = ofType('payment failed');
  const incident = failures.filter(({ region, channel }) => region === 'Germany' && channel === 'Mobile app');
  expect(incident.length / failures.length).toBeGreaterThan(0.6);
});

import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/time/units';
import { bikes, bikeWeather } from '@/processing/connectors/simulator/bikes';

const now = Date.parse('2026-03-11T03:20:00Z');
const timeOf = ({ time }) => Date.parse(`${time}Z`);
const history = bikes.eventsBetween(now - bikes.historyMs, now, now);

function journeys(from, hours, isCounted = () => true) {
  const within = history.filter(
    (event) => event.journeyid && timeOf(event) >= from && timeOf(event) < from + hours * HOUR,
  );
  return new Set(within.filter(isCounted).map(({ journeyid }) => journeyid)).size;
}

test('the history is small, in order, and the same wherever it is cut', () => {
  expect(history.length).toBeLessThan(60_000);
  expect(history.map(timeOf)).toEqual(history.map(timeOf).toSorted((a, b) => a - b));
  const between = (from, to) => bikes.eventsBetween(now - from, now - to, now);
  expect([...between(HOUR, 77_777), ...between(77_777, 0)]).toEqual(between(HOUR, 0));
});

test('yesterday afternoon one part of town nearly stopped, and a downpour that was forecast brought a lull', () => {
  const jam = Date.parse('2026-03-10T15:00:00Z');
  const isRiverside = ({ location }) => location.latitude < 51.5 && location.longitude < -0.11;
  const share = (from) => journeys(from, 4, isRiverside) / journeys(from, 4);
  expect(share(jam)).toBeLessThan(0.08);
  expect(share(jam - DAY)).toBeGreaterThan(0.3);

  const weather = bikeWeather.eventsBetween(now - bikeWeather.historyMs, now, now);
  expect(timeOf(weather.at(-1))).toBeGreaterThan(now + DAY);
  const rain = timeOf(weather.find((each) => timeOf(each) > now - 2 * DAY && each.type.description === 'Heavy rain'));
  expect(rain).toBeLessThan(now - 3 * HOUR);
  expect(journeys(rain, 3) / journeys(rain - 7 * DAY, 3)).toBeLessThan(0.6);
});

import { describe, expect, test } from 'vitest';
import { publicHolidays } from '@/lib/time/holidays';
import { DAY, HOUR, MINUTE, WEEK } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import { forecast, historyWanted } from './forecast';
import { mean, sum } from './statistics';
import { START, chance, shape } from './testing/series';
import { describeDriver } from './wording';

const busy = (time) => 400 * shape(time);

/** Forecasts counts drawn around `truth`, and gives the error as a share of the true means. */
function attempt(truth, { past = 8 * 168, horizon = 24, ms = HOUR, seed = 1, spoil = undefined, ...rest } = {}) {
  const { count } = chance(seed);
  const start = rest.start ?? START;
  const drawn = Array.from({ length: past }, (_, period) => count(truth(start + period * ms, period)));
  const values = spoil ? drawn.map(spoil) : drawn;
  const { steps } = forecast({ every: '1h', timeZone: 'UTC', start, values, horizon, ...rest });
  const means = steps.map(({ time }, lead) => truth(time, past + lead));
  return { steps, means, error: sum(steps.map(({ value }, lead) => Math.abs(value - means[lead]))) / sum(means) };
}

describe('seasons and trend', () => {
  test('follows the day and the week, also with a weekend on other days', () => {
    expect(attempt(busy, { horizon: 168 }).error).toBeLessThan(0.04);
    expect(attempt((time) => busy(time + DAY), { horizon: 168 }).error).toBeLessThan(0.04);
  });

  test('follows them in steps of minutes', () => {
    expect(attempt(busy, { every: '5m', ms: 5 * MINUTE, past: 3 * 2016, horizon: 288 }).error).toBeLessThan(0.04);
  });

  test('follows the week, the year and a trend in days', () => {
    const truth = (time, day) =>
      (1000 + day) * (1 + 0.3 * Math.sin((day * 2 * Math.PI) / 365.25)) * (day % 7 > 4 ? 0.6 : 1);
    expect(attempt(truth, { every: '1d', ms: DAY, past: 900, horizon: 90 }).error).toBeLessThan(0.04);
  });

  test('follows the year and a trend in months', () => {
    const truth = (_, month) => (5000 + 60 * month) * (month % 12 === 11 ? 1.6 : 1);
    const { steps, error } = attempt(truth, { every: '1mo', past: 40, horizon: 12 });
    expect(error).toBeLessThan(0.03);
    expect(steps[0].time).toBe(Date.UTC(2028, 4));
  });

  test('keeps to the local clock when it changes', () => {
    const zone = Zone.named('America/New_York');
    const start = Date.UTC(2025, 2, 9) - 8 * WEEK;
    const { steps, error } = attempt((time) => busy(zone.wall(time)), { timeZone: zone.name, start, horizon: 72 });
    expect(error).toBeLessThan(0.04);
    expect(steps.map(({ time }) => time - steps[0].time)).toEqual(steps.map((_, lead) => lead * HOUR));
  });
});

describe('a history that misleads', () => {
  test.each([2.5, 10, 30])('takes up a shift of level from %d days ago', (days) => {
    for (const factor of [0.5, 2]) {
      const truth = (time, hour) => busy(time) * (hour >= (59 - days) * 24 ? factor : 1);
      expect(attempt(truth, { past: 59 * 24, horizon: 48 }).error).toBeLessThan(0.07);
    }
  });

  test('ignores wild values, even the last', () => {
    const spoil = (value, hour) => (hour % 97 === 0 || hour === 8 * 168 - 1 ? 50 * value + 5000 : value);
    expect(attempt(busy, { spoil }).error).toBeLessThan(0.06);
  });

  test('takes absent rows as unknown', () => {
    const { uniform } = chance(2);
    const spoil = (value, hour) => (uniform() < 0.3 || hour > 7.5 * 168 ? null : value);
    expect(attempt(busy, { spoil }).error).toBeLessThan(0.05);
  });

  test('learns nothing from a marked outage', () => {
    const outages = [{ from: START + 7 * WEEK + 1, to: START + 8 * WEEK }];
    const during = (given) => attempt(busy, { outages, spoil: (value, hour) => (hour >= 7 * 168 ? given : value) });
    expect(during(3).error).toBeLessThan(0.05);
    expect(during(3).steps).toEqual(during(9999).steps);
  });

  test('passes over a day of zeros, but believes a week of them', () => {
    const after = (hours) => attempt(busy, { past: 1400, spoil: (value, hour) => (hour >= 1400 - hours ? 0 : value) });
    expect(after(24).error).toBeLessThan(0.05);
    expect(mean(after(168).steps.map(({ value }) => value))).toBeLessThan(10);
  });

  test('gives exactly zero for days and hours that are always closed', () => {
    const truth = (time, hour) => (hour % 168 >= 144 || hour % 24 < 8 ? 0 : busy(time));
    const { steps, means, error } = attempt(truth, { horizon: 168 });
    expect(steps.map(({ high }) => high === 0)).toEqual(means.map((value) => value === 0));
    expect(error).toBeLessThan(0.04);
  });

  test('gets the total of a sparse count right', () => {
    const { steps, means } = attempt((time) => 0.6 * shape(time), { horizon: 168 });
    expect(sum(steps.map(({ value }) => value)) / sum(means)).toBeCloseTo(1, 0.5);
    expect(Math.min(...steps.map(({ low }) => low))).toBe(0);
  });
});

describe('known inputs', () => {
  const { uniform } = chance(3);
  const past = 8 * 168;
  const wet = Array.from(
    { length: past / 6 + 4 },
    (_, spell) => spell === past / 6 + 2 || (spell < past / 6 && uniform() < 0.2),
  );
  const sky = Array.from({ length: past + 24 }, (_, hour) => (wet[Math.floor(hour / 6)] ? 'rain' : 'dry'));
  const truth = (time, hour) => busy(time) * (sky[hour] === 'rain' ? 0.6 : 1);

  test('a category moves the forecast, and is named', () => {
    const { steps, error } = attempt(truth, { inputs: { sky } });
    expect(error).toBeLessThan(0.05);
    expect(steps[15].drivers.map(describeDriver)).toEqual([
      expect.stringMatching(/^sky \(rain\): about (35|40)% fewer$/),
    ]);
  });

  test('numbers do too, with gaps and a wild reading', () => {
    const rain = sky.map((kind, hour) =>
      hour === 500 ? 9999 : hour % 31 === 0 ? null : kind === 'rain' ? 1 + uniform() : 0,
    );
    expect(attempt(truth, { inputs: { rain } }).error).toBeLessThan(0.07);
  });

  test('a rare, strong effect is not taken for outliers', () => {
    const offer = Array.from({ length: 201 }, (_, day) => [40, 95, 150, 200].includes(day));
    const options = { every: '1d', ms: DAY, past: 200, horizon: 1 };
    for (const inputs of [{ offer }, { offer: offer.map(Number) }])
      expect(attempt((_, day) => (offer[day] ? 3000 : 1000), { ...options, inputs }).error).toBeLessThan(0.06);
  });

  test('an offer that is about to end is no shift of level', () => {
    const offer = Array.from({ length: 203 }, (_, day) => (day >= 100 && day < 104) || (day >= 196 && day < 200));
    const options = { every: '1d', ms: DAY, past: 200, horizon: 3, inputs: { offer } };
    expect(attempt((_, day) => (offer[day] ? 2000 : 1000), options).error).toBeLessThan(0.06);
  });

  test('an input that is missing ahead, or always, does no harm', () => {
    const { steps } = attempt(truth, { inputs: { sky: sky.slice(0, past), nothing: [] } });
    expect(sum(steps.map(({ value }) => value)) / sum(steps.map(({ time }) => busy(time)))).toBeCloseTo(0.96, 1);
  });

  test('a public holiday is like a Sunday, even the first', () => {
    const isHoliday = publicHolidays('US');
    const start = Date.UTC(2025, 4, 26) - 8 * WEEK;
    const { steps, error } = attempt((time) => 400 * shape(time, isHoliday(time) || undefined), {
      start,
      holidays: 'US',
    });
    expect(error).toBeLessThan(0.2);
    expect(steps[9].drivers[0]).toMatchObject({ kind: 'holiday', share: expect.closeTo(-0.7, 0.5) });
  });
});

describe('bands', () => {
  test.each([0.8, 0.95])('hold about %d of outcomes', (level) => {
    const { count } = chance(9);
    const held = Array.from({ length: 12 }, (_, seed) => attempt(busy, { seed, level, past: 700 + 31 * seed })).flatMap(
      ({ steps, means }) =>
        steps.map(({ low, high }, lead) => ((actual) => Number(low <= actual && actual <= high))(count(means[lead]))),
    );
    expect(Math.abs(mean(held) - level)).toBeLessThan(0.07);
  });

  test('go below zero only for a series that has', () => {
    const falling = (from) => {
      const values = Array.from({ length: 40 }, (_, day) => from - 10 * day + (day % 3));
      return forecast({ every: '1d', timeZone: 'UTC', start: START, values, horizon: 20 }).steps.at(-1);
    };
    expect(falling(400).low).toBe(0);
    expect(falling(300).value).toBeLessThan(-200);
  });
});

describe('any history', () => {
  const request = { every: '1h', timeZone: 'Europe/London', start: START, horizon: 30 };

  test('too little is said so, and a little is enough', () => {
    expect(forecast({ ...request, values: [1, null, 2, 3] })).toEqual({
      status: 'too-little-history',
      have: 3,
      need: 8,
    });
    expect(attempt(busy, { past: 60 }).error).toBeLessThan(0.12);
  });

  test('gives finite numbers in order', () => {
    const { uniform, normal } = chance(4);
    const kinds = [
      () => 0,
      () => 7,
      () => normal(),
      () => 1e12 + normal(),
      () => 1e-9 * uniform(),
      () => (uniform() < 0.9 ? 0 : 500),
      (period) => (period ? 0 : 5),
      (period) => 1.05 ** period,
    ];
    for (const every of ['1m', '7m', '1h', '6h', '1d', '3d', '1w', '1mo', '12mo']) {
      for (const [index, kind] of kinds.entries()) {
        const length = [8, 9, 15, 30, 60, 200][Math.floor(uniform() * 6)];
        const values = Array.from({ length }, (_, period) => (period > 7 && uniform() < 0.3 ? null : kind(period)));
        const inputs = { number: values.map(normal), word: values.map(() => (uniform() < 0.5 ? 'a' : 1)) };
        const { steps } = forecast({ ...request, every, values, inputs, holidays: 'GB' });
        const isSound = ({ low, value, high }) => Number.isFinite(low + high) && low <= value && value <= high;
        expect(steps.filter(isSound), `${every}, kind ${index}, ${length} values`).toHaveLength(30);
      }
    }
  });

  test('a constant stays constant', () => {
    const [{ value, low, high }] = forecast({ ...request, values: Array(300).fill(7) }).steps;
    for (const number of [value, low, high]) expect(number).toBeCloseTo(7);
  });

  test('nothing counts but the history wanted and the inputs up to the horizon', () => {
    const { count, uniform } = chance(5);
    const past = historyWanted('1h') + 50;
    const values = Array.from({ length: past }, (_, hour) => count(busy(START + hour * HOUR)));
    const heat = Array.from({ length: past + 30 }, uniform);
    const changed = { values: values.with(49, 1e6), inputs: { heat: [...heat, 1e6, -1e6] } };
    expect(forecast({ ...request, ...changed })).toEqual(forecast({ ...request, values, inputs: { heat } }));
  });

  test('a wrong request is refused in words', () => {
    expect(() => forecast({ ...request, values: [], every: 'hourly' })).toThrow('“hourly” is not a step');
    expect(() => forecast({ ...request, values: [], horizon: 0 })).toThrow('The horizon must be');
  });
});

import { DAY, HOUR, MINUTE } from '@/lib/time/units';
import { drift, hundredths, plainTime } from './drift';
import { periods, type Scenario } from './scenario';

const percent = (value: number): number => Math.round(Math.min(100, Math.max(0, value)));

/** Low pressure brings cloud, wind and damp air, and cloud flattens the day's warmth. */
function readingAt(time: number): object {
  const wander = (name: string, span: number): number => drift(name, time, span);
  const wave = (period: number, peak: number): number => Math.cos((2 * Math.PI * (time - peak)) / period);
  const low = 0.8 * wander('pressure', 30 * HOUR) + 0.2 * wander('pressure', 5 * HOUR);
  const clouds = percent(50 + 40 * low + 30 * wander('clouds', 2 * HOUR) + 8 * wander('clouds', 20 * MINUTE));
  const sun = (1 - clouds / 160) * wave(DAY, 15 * HOUR);
  const temp =
    11 + 6 * wave(365.25 * DAY, 200 * DAY) + 4.5 * sun + 2 * wander('air', DAY) + 0.3 * wander('air', 14 * MINUTE);
  const humidity = percent(74 + 10 * low - 14 * sun + 2 * wander('damp', 30 * MINUTE));
  return {
    datetime: plainTime(time),
    name: 'Southampton',
    coord: { lon: -1.4, lat: 50.9 },
    main: {
      temp: hundredths(temp),
      temp_min: hundredths(temp - 0.6),
      temp_max: hundredths(temp + 0.5),
      pressure: Math.round(1014 - 18 * low),
      humidity,
    },
    visibility: Math.min(10_000, 500 * (104 - humidity)),
    wind: {
      speed: hundredths(Math.max(0, 4.5 + 2.5 * low + 1.2 * wander('wind', 3 * HOUR) + wander('wind', 4 * MINUTE))),
      deg: Math.round(230 + 70 * wander('bearing', 9 * HOUR)),
    },
    clouds: { all: clouds },
    sys: { country: 'GB' },
  };
}

export const weather: Scenario = {
  historyMs: 2 * DAY + HOUR,
  eventsBetween: (from, to) =>
    periods(from, to, 2 * MINUTE)
      .filter((time) => time >= from)
      .map(readingAt),
};

import { publicHolidays } from '@/lib/time/holidays';
import { DAY, HOUR, floorTo } from '@/lib/time/units';
import { Dice } from '@/processing/connectors/simulator/dice';

/** Each is the square of `AREA_DEGREES` to the north and east of its corner. */
export const AREAS = [
  { name: 'Old Town', weight: 22, latitude: 51.5, longitude: -0.14 },
  { name: 'Riverside', weight: 52, latitude: 51.47, longitude: -0.14 },
  { name: 'University', weight: 15, latitude: 51.5, longitude: -0.11 },
  { name: 'Docks', weight: 11, latitude: 51.47, longitude: -0.11 },
];
export const AREA_DEGREES = 0.03;

export const SKIES = {
  clear: { description: 'Clear', code: 1, riders: 1 },
  cloudy: { description: 'Cloudy', code: 2, riders: 0.95 },
  showers: { description: 'Light rain', code: 3, riders: 0.75 },
  downpour: { description: 'Heavy rain', code: 4, riders: 0.35 },
};

export interface Weather {
  sky: (typeof SKIES)[keyof typeof SKIES];
  temperature: number;
  windSpeed: number;
}

/** It pours for three hours of every second day, so the last two always hold a lull that rain explains. */
export function weatherAt(hour: number): Weather {
  const [day, hourOfDay] = [Math.floor(hour / DAY), (hour % DAY) / HOUR];
  const spell = new Dice(`weather ${floorTo(hour, 3 * HOUR)}`);
  const pours = day % 2 === 0 && [6, 9, 12][day % 3] === floorTo(hourOfDay, 3);
  const sky = pours ? SKIES.downpour : spell.chance(0.1) ? SKIES.showers : spell.pick([SKIES.clear, SKIES.cloudy]);
  const wave = (period: number, peak = 0): number => Math.cos((2 * Math.PI * (hour - peak)) / period);
  const temperature = 12 + 6 * wave(365.25 * DAY, 200 * DAY) + 3 * wave(9 * DAY) + 3 * wave(DAY, 15 * HOUR);
  return { sky, temperature, windSpeed: spell.between(4, 24) };
}

/** Journeys begun in each hour of the day, in UTC and in fine weather: commuters on working days, visitors on others. */
const DEMAND = {
  REGISTERED: {
    working: [5, 3, 2, 2, 4, 12, 38, 84, 104, 56, 32, 34, 42, 40, 36, 44, 72, 108, 88, 54, 36, 24, 16, 9],
    free: [10, 7, 4, 2, 2, 4, 8, 14, 26, 40, 52, 60, 64, 64, 62, 60, 58, 54, 46, 36, 28, 22, 16, 12],
  },
  CASUAL: {
    working: [3, 2, 1, 1, 1, 2, 3, 6, 10, 13, 17, 21, 24, 25, 26, 26, 27, 28, 24, 18, 13, 10, 7, 5],
    free: [6, 4, 3, 1, 1, 2, 3, 6, 13, 26, 42, 54, 62, 64, 64, 60, 54, 46, 35, 25, 17, 13, 10, 7],
  },
};

export const USER_TYPES = Object.keys(DEMAND) as (keyof typeof DEMAND)[];

let isHoliday: ((time: number) => boolean) | undefined;

/** How many journeys to expect in an hour. Visitors mind the weather more. */
export function demandAt(hour: number, usertype: (typeof USER_TYPES)[number]): number {
  const date = new Date(hour);
  const isFree = date.getUTCDay() % 6 === 0 || (isHoliday ??= publicHolidays('GB-ENG'))(hour);
  const { sky, temperature } = weatherAt(hour);
  const weather = sky.riders * Math.exp(0.015 * (temperature - 12));
  return (
    DEMAND[usertype][isFree ? 'free' : 'working'][date.getUTCHours()] * weather ** (usertype === 'CASUAL' ? 1.4 : 1)
  );
}

/** Riverside's docks jam from 15:00 to 19:00 on the last afternoon that was over when the source began. */
export function docksAreJammed(time: number, area: string, began: number): boolean {
  const ends = floorTo(began - 19 * HOUR, DAY) + 19 * HOUR;
  return area === 'Riverside' && ends - 4 * HOUR <= time && time < ends;
}

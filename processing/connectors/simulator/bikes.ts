import { LRUCache } from 'lru-cache';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/time/units';
import { Dice } from '@/processing/connectors/simulator/dice';
import { periods, type Scenario } from '@/processing/connectors/simulator/scenario';
import {
  AREA_DEGREES,
  AREAS,
  demandAt,
  docksAreJammed,
  USER_TYPES,
  weatherAt,
} from '@/processing/connectors/simulator/town';

const HISTORY_MS = 21 * DAY;
const BIKES = 240;
const PING_MS = 20 * SECOND;
/** A little more than the day that is forecast. */
const WEATHER_AHEAD_MS = 26 * HOUR;

interface Journey {
  journeyid: string;
  bike: number;
  usertype: string;
  area: (typeof AREAS)[number];
  start: number;
  end: number;
  /** Where in its area it starts and ends, as shares of the way north and east. */
  route: number[];
  /** It happens even if the docks are jammed. */
  isLucky: boolean;
}

const stamp = (time: number): string => new Date(time).toISOString().replace('T', ' ').slice(0, -1);
const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

// A journey is under an hour, so a live slice looks at two.
const journeysByHour = new LRUCache<number, Journey[]>({ max: 4, memoMethod: journeysBegunIn });

/** Hired bikes. Each reports every few seconds, but in history, where that would be millions, only as it starts and ends. */
export const bikes: Scenario = {
  historyMs: HISTORY_MS,
  eventsBetween(from, to, began) {
    const journeys = periods(from - HOUR, to, HOUR)
      .flatMap((hour) => journeysByHour.memo(hour))
      .filter(({ start, area, isLucky }) => isLucky || !docksAreJammed(start, area.name, began));
    const heartbeats = periods(from, to, 10 * MINUTE).map((time) => ({ time, usertype: 'HEARTBEAT' }));
    return [...journeys.flatMap((journey) => pingsOf(journey, began - HOUR)), ...heartbeats]
      .filter(({ time }) => time >= from && time < to)
      .sort((a, b) => a.time - b.time)
      .map((event) => ({ ...event, time: stamp(event.time) }));
  },
};

/** Each hour, the town's weather for one hour of the next day. */
export const bikeWeather: Scenario = {
  historyMs: HISTORY_MS + 2 * DAY,
  eventsBetween: (from, to) =>
    periods(from, to, HOUR)
      .filter((hour) => hour >= from)
      .map((hour) => {
        const { sky, temperature, windSpeed } = weatherAt(hour + WEATHER_AHEAD_MS);
        return {
          temperature: { reading: rounded(temperature, 1), feelslike: rounded(temperature - windSpeed / 8, 1) },
          type: { description: sky.description, code: sky.code },
          humidity: 45 + 12 * sky.code,
          windSpeed,
          time: stamp(hour + WEATHER_AHEAD_MS),
        };
      }),
};

function journeysBegunIn(hour: number): Journey[] {
  const dice = new Dice(`journeys ${hour}`);
  const riders = USER_TYPES.flatMap((usertype) =>
    Array<string>(dice.arrivals(demandAt(hour, usertype))).fill(usertype),
  );
  return riders.map((usertype, index) => {
    const start = hour + dice.between(0, HOUR - 1);
    return {
      journeyid: `J-${(hour / HOUR) % 100_000}-${index}`,
      bike: dice.between(1, BIKES),
      usertype,
      area: dice.weighted(AREAS),
      start,
      end: start + dice.wait((usertype === 'CASUAL' ? 9 : 6) * MINUTE),
      route: Array.from({ length: 4 }, () => dice.between(2, 98) / 100),
      isLucky: dice.chance(0.04),
    };
  });
}

function pingsOf(
  { journeyid, bike, usertype, area, start, end, route }: Journey,
  oftenFrom: number,
): { time: number }[] {
  const between = end > oftenFrom ? periods(0, end - start, PING_MS).map((offset) => start + offset) : [];
  return [start, ...between.filter((time) => time > Math.max(start, oftenFrom)), end].map((time) => {
    const along = (corner: number, axis: number): number =>
      rounded(
        corner + AREA_DEGREES * (route[axis] + ((route[axis + 2] - route[axis]) * (time - start)) / (end - start)),
        5,
      );
    // Each bike runs down over five days, from a moment of its own, and is then charged.
    const battery = Math.round(100 - 95 * ((time / (5 * DAY) + bike * 0.618) % 1));
    const location = { latitude: along(area.latitude, 0), longitude: along(area.longitude, 1) };
    return { journeyid, bikeid: `B-${bike}`, usertype, location, battery, time };
  });
}

import { HOUR, MINUTE, SECOND } from '@/lib/time/units';
import { Dice } from '@/processing/connectors/simulator/dice';
import { periods, type Scenario } from '@/processing/connectors/simulator/scenario';

/** The seconds for a length that each lane's sign promises, from lane 1. */
const LANE_SECONDS = [40, 44, 48, 53, 59, 66];

/** From the fastest to the slowest. */
const NAMES = [
  ...['Maya', 'Jonas', 'Priya', 'Tomás', 'Freya', 'Kofi', 'Elena', 'Noah', 'Yuki', 'Omar', 'Clara', 'Luca'],
  ...['Ines', 'Arjun', 'Greta', 'Sam', 'Leila', 'Piet', 'Rosa', 'Hugo', 'Wanda', 'Ben', 'Edith', 'Karl'],
];

/** Each swimmer swims a set and then rests, once in this long. */
const TURN_MS = 40 * MINUTE;

interface Tap {
  sent: number;
  body: { id: string; swimmer: string; lane: number; at: string };
}

/** A pool that never closes, counted by people who sometimes tap twice, on phones that sometimes send twice. */
export const swim: Scenario = {
  historyMs: 25 * HOUR,
  eventsBetween: (from, to) =>
    NAMES.flatMap((_, swimmer) => {
      // Staggered, so that they do not all rest at once.
      const offset = Math.round(((swimmer * 0.382) % 1) * TURN_MS);
      return periods(from - offset, to - offset, TURN_MS).flatMap((start) => turn(swimmer, start + offset));
    })
      .filter(({ sent }) => sent >= from && sent < to)
      .sort((a, b) => a.sent - b.sent)
      .map(({ body }) => body),
};

function turn(index: number, start: number): Tap[] {
  const swimmer = NAMES[index];
  const dice = new Dice(`swim ${swimmer} ${start}`);
  const usualLane = Math.floor((index / NAMES.length) * LANE_SECONDS.length);
  const lane = 1 + (dice.chance(0.12) ? (usualLane + 3) % LANE_SECONDS.length : usualLane);
  const paceMs = (LANE_SECONDS[usualLane] * SECOND * dice.between(95, 105)) / 100;
  // The slower rest less, which keeps the race close.
  const end = start + (TURN_MS * Math.min(92, dice.between(52, 70) + 5 * usualLane)) / 100;

  const taps: Tap[] = [];
  const tap = (time: number): Tap => ({
    sent: time,
    body: { id: `${swimmer}-${time}`, swimmer, lane, at: new Date(time).toISOString() },
  });
  const length = (): number => Math.round((paceMs * dice.between(96, 104)) / 100);
  for (let time = start + length(); time < end; time += length()) {
    taps.push(tap(time));
    if (dice.chance(0.03)) taps.push({ ...tap(time), sent: time + dice.between(200, 4000) });
    if (dice.chance(0.02)) taps.push(tap(time + dice.between(SECOND, 12 * SECOND)));
  }
  return taps;
}

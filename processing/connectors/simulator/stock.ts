import { DAY, HOUR, MINUTE } from '@/lib/time/units';
import { Dice } from './dice';
import { drift, hundredths, plainTime } from './drift';
import { periods, type Scenario } from './scenario';

const USUAL_PRICE = 180;

/** As in a random walk, a move's size grows with the square root of the time that it takes. */
function priceAt(time: number): number {
  const moves = [MINUTE, 11 * MINUTE, 97 * MINUTE, 13 * HOUR, 5 * DAY].map(
    (span) => 0.0006 * Math.sqrt(span / MINUTE) * drift('price', time, span),
  );
  return hundredths(USUAL_PRICE * Math.exp(moves.reduce((sum, move) => sum + move)));
}

function minuteFrom(start: number): object {
  const dice = new Dice(`stock ${start}`);
  const [open, close] = [priceAt(start), priceAt(start + MINUTE)];
  const busyness = 1 + 0.6 * Math.cos((2 * Math.PI * (start - 15 * HOUR)) / DAY) + 0.3 * drift('volume', start, HOUR);
  return {
    stock: 'ACME',
    open,
    high: hundredths(Math.max(open, close) + dice.between(0, 8) / 100),
    low: hundredths(Math.min(open, close) - dice.between(0, 8) / 100),
    close,
    volume: dice.wait(busyness * (2000 + 15_000 * Math.abs(close - open))),
    datetime: plainTime(start),
  };
}

/** It trades round the clock, so that the demo is live at any hour. A minute is sent once it is over. */
export const stock: Scenario = {
  historyMs: 2 * DAY + HOUR,
  eventsBetween: (from, to) =>
    periods(from, to, MINUTE)
      .filter((end) => end >= from)
      .map((end) => minuteFrom(end - MINUTE)),
};

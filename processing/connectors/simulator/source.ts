import type { SourceTrial } from '@/lib/calls/connectors';
import type { SimulatorSource } from '@/lib/connectors/simulator';
import type { Json } from '@/lib/query/schema';
import { DAY, HOUR, SECOND } from '@/lib/time/units';
import { pause } from '../../wait';
import type { SourceJob } from '../connector';
import { Feed } from '../feed';
import { bikes, bikeWeather } from './bikes';
import { orders } from './orders';
import type { Scenario } from './scenario';
import { stock } from './stock';
import { swim } from './swim';
import { weather } from './weather';

const SCENARIOS: Record<SimulatorSource['scenario'], Scenario> = {
  orders,
  swim,
  bikes,
  'bike-weather': bikeWeather,
  stock,
  weather,
};

interface Place {
  to: number;
  /** When the source started, or came back after an hour or more. */
  began: number;
}

/** Sends a scenario's history, then keeps up with the clock. */
export async function runSource(job: SourceJob<SimulatorSource>): Promise<void> {
  const { source, turn } = job;
  const scenario = SCENARIOS[source.scenario];
  const feed = await Feed.open<Place>(job);
  feed.reads(source.scenario);
  turn.working();

  for (let place = feed.place; !turn.signal.aborted; await pause(SECOND, turn.signal)) {
    const to = Math.max(Date.now(), place?.to ?? 0);
    let from = Math.max(place?.to ?? 0, to - scenario.historyMs);
    const isHistory = to - from >= HOUR;
    const began = place && !isHistory ? place.began : to;
    const linesUpTo = (end: number): string[] =>
      scenario.eventsBetween(from, end, began).map((event) => JSON.stringify(event));
    for (; from + DAY < to; from += DAY) {
      if (turn.signal.aborted) return;
      await feed.stage(linesUpTo(from + DAY));
    }
    const lines = linesUpTo(to);
    place = { to, began };
    if (lines.length > 0 || isHistory) await feed.release({ lines, place, isHistory });
  }
}

export async function testSource({ scenario }: SimulatorSource): Promise<SourceTrial> {
  const now = Date.now();
  const samples = SCENARIOS[scenario].eventsBetween(now - 3 * HOUR, now, now).slice(-3) as Json[];
  return { found: 'It sends its history, then goes on live.', samples, warnings: [] };
}

import { Compiler } from '@/lib/apps/compiler';
import { compileIngress } from '@/lib/apps/ingress';
import type { Dating } from '@/lib/imports/imports';
import { Problem } from '@/lib/problem';
import type { Fields } from '@/lib/records/value';
import { Zone } from '@/lib/time/zone';
import { parseEvent } from '../engine/parse-event';

export function eventOf(line: Buffer | string): Fields | undefined {
  try {
    return parseEvent(line.toString());
  } catch {
    return undefined;
  }
}

/** Dates an event as the app would. Undefined where the app would reject it. */
export function timeReader({ time, timeZone }: Omit<Dating, 'app'>): (event?: Fields) => number | undefined {
  const compiler = new Compiler({ zone: Zone.named(timeZone), hash: String }, (_place, message) => {
    throw new Problem(400, `The events’ time cannot be read by ${time}: ${message}`);
  });
  const timeOf = compileIngress(compiler, { topic: 'file', time, egresses: [] }).time;
  const [now, envelope] = [Date.now(), {}];
  return (record) => {
    try {
      return record && timeOf({ record, now, envelope, summary: undefined });
    } catch {
      return undefined;
    }
  };
}

import { Problem } from '@/lib/problem';
import { Zone } from '@/lib/time/zone';

/** Never the machine's own zone, so that the same definitions give the same figures everywhere. */
export function installationTimeZone(): string {
  const name = process.env.STREAMGAUGE_TIME_ZONE || 'UTC';
  if (!Zone.isValid(name))
    throw new Problem(400, `STREAMGAUGE_TIME_ZONE is “${name}”, which is not a time zone such as Europe/London.`);
  return name;
}

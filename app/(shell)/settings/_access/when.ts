import { DateTime } from 'luxon';

/** Such as "just now", "3 days ago" or "in 7 days". Worked out on the server, so that the browser cannot differ. */
export function when(time: Date): string {
  const moment = DateTime.fromJSDate(time).setLocale('en');
  return Math.abs(moment.diffNow('minutes').minutes) < 1 ? 'just now' : moment.toRelative({ rounding: 'round' })!;
}

export const hasPassed = (time: Date | null): boolean => time !== null && time.getTime() <= Date.now();

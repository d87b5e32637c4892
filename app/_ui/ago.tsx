import { DateTime } from 'luxon';
import type { ReactNode } from 'react';

export function Ago({ time }: { time: Date }): ReactNode {
  const moment = DateTime.fromJSDate(time).setLocale('en');
  return (
    <time dateTime={time.toISOString()} title={time.toISOString()}>
      {moment.diffNow('minutes').minutes > -1 ? 'Just now' : moment.toRelative()}
    </time>
  );
}

import { BellOff, Check, CircleCheck, MailWarning, Siren, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import type { Incident } from '@/lib/alerts/incident';
import { formatPeriod, localTime } from '@/lib/dashboards/format';

export const formatMoment = (time: number, zone: string): string => localTime(time, zone).toFormat('d LLL yyyy, HH:mm');

export function whenOf({ from, to, watched: { timeZone } }: Incident): string {
  return to === null ? `Since ${formatMoment(from, timeZone)}` : formatPeriod(from, to, timeZone);
}

/** Its state, and what has been done about it. */
export function Standing({ incident }: { incident: Incident }): ReactNode {
  const { state, acknowledgedBy, snoozedUntil, assignee, isExpected, deliveries, watched } = incident;
  return (
    <>
      <Badge tone={state === 'firing' ? 'bad' : 'neutral'}>
        {state === 'firing' ? <Siren /> : <CircleCheck />}
        {state === 'firing' ? 'Firing' : 'Resolved'}
      </Badge>
      {isExpected && <Badge>Expected</Badge>}
      {acknowledgedBy !== null && (
        <Badge tone="accent" title={`By ${acknowledgedBy}`}>
          <Check />
          Acknowledged
        </Badge>
      )}
      {snoozedUntil !== null && (
        <Badge>
          <BellOff />
          Snoozed until {formatMoment(snoozedUntil, watched.timeZone)}
        </Badge>
      )}
      {assignee !== null && (
        <Badge className="max-w-56">
          <UserRound role="img" aria-label="Assigned to" className="shrink-0" />
          <span className="truncate">{assignee}</span>
        </Badge>
      )}
      {deliveries.some(({ error }) => error) && (
        <Badge tone="warn">
          <MailWarning />
          Not delivered
        </Badge>
      )}
    </>
  );
}

import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { Card } from '@/app/_ui/card';
import { formatTime } from '@/lib/dashboards/format';
import type { RejectedEvent } from '@/lib/link';

/** An event may be a megabyte long. */
const CHARACTERS_SHOWN = 600;

const KINDS = { rejected: 'Rejected', late: 'Late', summary: 'Not sent', lost: 'Lost' };

export function RejectedEvents({ events, timeZone }: { events: RejectedEvent[]; timeZone: string }): ReactNode {
  if (events.length === 0) {
    return (
      <Card className="text-muted p-4 text-[13px]">
        None. An event that this app cannot handle is kept here, with the reason.
      </Card>
    );
  }
  return (
    <Card>
      <ul className="divide-y">
        {events.map(({ kind, arrival, reason, event }, index) => (
          <li key={index} className="grid gap-2 p-4">
            <p className="text-faint flex items-center gap-2 text-xs">
              <Badge tone={kind === 'late' ? 'warn' : 'bad'}>{KINDS[kind]}</Badge>
              {formatTime(Date.parse(arrival), timeZone)}
            </p>
            <p className="text-[13px] font-medium wrap-anywhere">{reason}</p>
            <code className="bg-sunken text-muted rounded-lg px-3 py-2 text-xs break-all">
              {event.length > CHARACTERS_SHOWN ? `${event.slice(0, CHARACTERS_SHOWN)}…` : event}
            </code>
          </li>
        ))}
      </ul>
    </Card>
  );
}

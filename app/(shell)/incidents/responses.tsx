import { cache, type ReactNode } from 'react';
import { RefreshOnChange } from '@/app/(shell)/incidents/live';
import { Respond } from '@/app/(shell)/incidents/respond';
import type { Incident } from '@/lib/alerts/incident';
import type { Caller } from '@/lib/control/access/rights';
import { assigneesFor, countIncidents, incidentsMark, mayAct } from '@/lib/control/incidents';

const assigneesOnce = cache(assigneesFor);

/** What this caller can do about an incident. */
export async function Responses({
  incident,
  caller,
  isMain,
}: {
  incident: Incident;
  caller: Caller;
  isMain?: boolean;
}): Promise<ReactNode> {
  if (!mayAct(caller, 'acknowledge')) return null;
  const { id, title, acknowledgedBy, snoozedUntil, assignee, isExpected, watched } = incident;
  return (
    <Respond
      {...{ id, title, acknowledgedBy, snoozedUntil, assignee, isExpected, isMain }}
      assignees={await assigneesOnce(watched.dataset)}
      maySilence={mayAct(caller, 'snooze')}
    />
  );
}

/** Keeps a page of incidents current. Await it before reading them, so that no change falls in between. */
export async function keptCurrent(caller: Caller): Promise<{ count: number; refresher: ReactNode }> {
  const [mark, count] = [await incidentsMark(), await countIncidents(caller)];
  return { count, refresher: <RefreshOnChange mark={mark} count={count} /> };
}

import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { nameOfLength } from '@/lib/briefings/period';
import { listOf } from '@/lib/briefings/phrases';
import type { Briefing } from '@/lib/briefings/schema';
import type { BriefingStatus } from '@/lib/briefings/state';

export function failuresOf({ error, unsent, state, outside }: BriefingStatus): string[] {
  const retried = [error, state.owed?.fault].map((fault) => fault && `${fault} It is being tried again.`);
  return [...retried, unsent, ...outside.map((each) => each.error ?? each.refusal)].filter(
    (text) => text !== undefined && text !== null,
  );
}

export function StandingBadge({ status }: { status: BriefingStatus }): ReactNode {
  if (status.isPaused) return <Badge tone="warn">Paused</Badge>;
  if (failuresOf(status).length > 0) return <Badge tone="bad">Failing</Badge>;
  if (status.isWriting) return <Badge tone="accent">Writing</Badge>;
  return status.waiting && status.next !== null && <Badge tone="warn">Waiting</Badge>;
}

export function describeBriefing({ dashboard, measures, every, at, onDemand }: Briefing): string {
  const subject = dashboard ? `Dashboard ${dashboard}` : listOf(measures.map(({ label, measure }) => label ?? measure));
  return `${subject} · ${onDemand ? 'on demand' : `every ${nameOfLength(every)}${at ? ` at ${at}` : ''}`}`;
}

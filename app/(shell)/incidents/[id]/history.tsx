import {
  BellOff,
  CalendarCheck,
  Check,
  CircleCheck,
  Info,
  type LucideIcon,
  MessageSquare,
  Siren,
  UserRound,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { formatMoment } from '@/app/(shell)/incidents/standing';
import type { IncidentEntry, IncidentWithHistory } from '@/lib/alerts/incident';
import { formatDuration } from '@/lib/dashboards/format';
import { MINUTE } from '@/lib/time/units';

interface Happening {
  time: number;
  icon: LucideIcon;
  actor?: string;
  words: string;
  comment?: string;
}

function happeningOf(entry: IncidentEntry): Pick<Happening, 'icon' | 'words' | 'comment'> {
  switch (entry.type) {
    case 'acknowledge':
      return { icon: Check, words: entry.undo ? 'took back the acknowledgement' : 'acknowledged it' };
    case 'expect':
      return { icon: CalendarCheck, words: entry.undo ? 'marked it as not expected' : 'marked it as expected' };
    case 'snooze':
      return {
        icon: BellOff,
        words: entry.minutes > 0 ? `snoozed it for ${formatDuration(entry.minutes * MINUTE)}` : 'ended the snooze',
      };
    case 'assign':
      return { icon: UserRound, words: `assigned it to ${entry.to ?? 'nobody'}` };
    case 'comment':
      return { icon: MessageSquare, words: 'commented', comment: entry.text };
  }
}

/** What the alert noted and what people did, oldest first. */
export function History({ incident }: { incident: IncidentWithHistory }): ReactNode {
  const { from, to, notes, history, isHistory, deliveries, watched } = incident;
  const happenings: Happening[] = [
    {
      time: from,
      icon: Siren,
      words: isHistory ? 'It began. It was found in history, so nobody was told.' : 'It began.',
    },
    ...(to === null ? [] : [{ time: to, icon: CircleCheck, words: `It ended, after ${formatDuration(to - from)}.` }]),
    ...notes.map(({ time, text }) => ({ time, icon: Info, words: text })),
    ...history.map((entry) => ({ time: entry.time, actor: entry.actor, ...happeningOf(entry) })),
  ];
  const sent = deliveries.flatMap(({ target, state }) => (state === 'sent' ? target : []));
  return (
    <div className="mb-4 text-[13px]">
      <ol className="grid grid-cols-1 gap-2.5">
        {happenings
          .toSorted((a, b) => a.time - b.time)
          .map(({ time, icon: Icon, actor, words, comment }, index) => (
            <li key={index} className="flex gap-2.5">
              <Icon className="text-faint mt-0.5 size-4 shrink-0" />
              <div className="min-w-0 flex-1">
                <p className="flex flex-wrap justify-between gap-x-3">
                  <span className="wrap-anywhere">
                    {actor && <span className="font-medium">{actor} </span>}
                    {words}
                  </span>
                  <time className="text-faint text-xs/5">{formatMoment(time, watched.timeZone)}</time>
                </p>
                {comment && (
                  <p className="bg-sunken mt-1 rounded-lg px-3 py-2 wrap-anywhere whitespace-pre-line">{comment}</p>
                )}
              </div>
            </li>
          ))}
      </ol>
      {sent.length > 0 && (
        <p className="text-muted mt-3 wrap-anywhere">Its latest notification reached {sent.join(', ')}.</p>
      )}
    </div>
  );
}

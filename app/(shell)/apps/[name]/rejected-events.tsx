import { ChevronRight, RotateCcw, Wrench } from 'lucide-react';
import { useEffect, useState, useTransition, type ReactNode } from 'react';
import type { LiveStatus } from '@/app/(shell)/apps/[name]/use-status';
import { callApi } from '@/app/_api/call';
import { Badge } from '@/app/_ui/badge';
import { Button, ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Notice } from '@/app/_ui/notice';
import type { RejectedGroup } from '@/lib/calls/apps';
import { formatTime } from '@/lib/dashboards/format';

/** An event may be a megabyte long. */
const CHARACTERS_SHOWN = 600;

const KINDS = { rejected: 'Rejected', late: 'Late', summary: 'Not sent', lost: 'Lost' };

interface RejectedProps {
  first: RejectedGroup[];
  live: LiveStatus;
  timeZone: string;
}

export function RejectedEvents({ first, live: { status, refresh }, timeZone }: RejectedProps): ReactNode {
  const { name, rejected, listed, outside } = status;
  const [groups, setGroups] = useState(first);
  const [problem, setProblem] = useState<string>();
  const [isPending, startTransition] = useTransition();

  useEffect(() => {
    let isWanted = true;
    void callApi<{ groups: RejectedGroup[] }>('GET', `/apps/${name}/rejected?limit=1`).then(
      ({ reply }) => isWanted && reply && setGroups(reply.groups),
    );
    return () => void (isWanted = false);
  }, [name, rejected, listed]);

  const replay = (): void =>
    startTransition(async () => {
      setProblem((await callApi('POST', `/apps/${name}/replay`)).problem?.detail);
      await refresh();
    });
  const refused = outside.filter((each) => each.refused > 0);
  const replayable = refused.reduce((sum, each) => sum + each.refused, rejected);

  if (groups.length + refused.length === 0)
    return (
      <Card className="text-muted p-4 text-[13px]">
        None. An event that this app cannot handle is kept here, with the reason.
      </Card>
    );
  return (
    <Card className="divide-y">
      {groups.map(({ kind, reason, count, examples }) => (
        <details key={kind + reason} className="group">
          <summary className="hover:bg-sunken/60 flex cursor-pointer list-none items-start gap-2.5 px-4 py-3 text-[13px] group-first:rounded-t-xl">
            <ChevronRight className="text-faint mt-0.5 size-4 shrink-0 transition group-open:rotate-90" />
            <span className="mr-auto font-medium wrap-anywhere">
              {count === 1 ? (examples[0]?.reason ?? reason) : reason}
            </span>
            <Badge tone={kind === 'late' ? 'warn' : 'bad'} className="tabular-nums">
              {count.toLocaleString('en')} {KINDS[kind].toLowerCase()}
            </Badge>
          </summary>
          <ul className="grid gap-3 pr-4 pb-4 pl-10.5">
            {examples.map(({ arrival, reason, event }, index) => (
              <li key={index} className="grid gap-1.5 text-xs">
                <p className="text-muted wrap-anywhere">
                  <span className="text-faint">{formatTime(Date.parse(arrival), timeZone)}</span>
                  {count > 1 && ` · ${reason}`}
                </p>
                <code className="bg-sunken text-muted rounded-lg px-3 py-2 break-all empty:hidden">
                  {event.length > CHARACTERS_SHOWN ? `${event.slice(0, CHARACTERS_SHOWN)}…` : event}
                </code>
              </li>
            ))}
          </ul>
        </details>
      ))}
      {refused.map(({ target, refused: count, refusal }) => (
        <p key={target} className="flex items-start gap-2.5 py-3 pr-4 pl-10.5 text-[13px]">
          <span className="mr-auto font-medium wrap-anywhere">
            {target}: {refusal}
          </span>
          <Badge tone="bad">{count.toLocaleString('en')} refused</Badge>
        </p>
      ))}
      {replayable > 0 && (
        <div className="grid gap-3 px-4 py-3">
          {problem && <Notice tone="bad">{problem}</Notice>}
          <div className="flex flex-wrap items-center gap-2">
            <p className="text-faint mr-auto text-xs">Mend the app, then replay. None is counted twice.</p>
            <ButtonLink href={`/apps/${name}/edit?samples=rejected`} variant="secondary" size="sm">
              <Wrench />
              Mend the app
            </ButtonLink>
            <Button variant="secondary" size="sm" disabled={isPending} onClick={replay}>
              <RotateCcw />
              Replay {replayable.toLocaleString('en')}
            </Button>
          </div>
        </div>
      )}
    </Card>
  );
}

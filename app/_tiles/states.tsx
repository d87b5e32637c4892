import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, DatabaseZap, Hourglass, Inbox, Lock, SearchX, type LucideIcon } from 'lucide-react';
import { createContext, type ReactNode, useContext } from 'react';
import type { TileData } from '@/lib/dashboards/plan';
import type { ProblemDetails } from '@/lib/problem';

interface TileMessageProps {
  icon: LucideIcon;
  title: string;
  bad?: boolean;
  children?: ReactNode;
}

export function TileMessage({ icon: Icon, title, bad, children }: TileMessageProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1 py-2 text-center text-[13px] lg:in-data-wall:text-[20px]">
      <Icon className={clsx('mb-1 size-[1.5em] shrink-0', bad ? 'text-bad' : 'text-faint')} />
      <p className="font-medium">{title}</p>
      {children && <p className="text-faint max-w-[32em] text-[0.92em] wrap-anywhere">{children}</p>}
    </div>
  );
}

export function TileLoading({ small }: { small: boolean }): ReactNode {
  return (
    <div className="flex flex-1 animate-pulse flex-col gap-2">
      {small && <div className="bg-sunken mt-1 h-8 w-28 rounded-md" />}
      <div className="bg-sunken/70 flex-1 rounded-md" />
    </div>
  );
}

export const WhyEmpty = createContext<TileData['whyEmpty']>('no match');

const EMPTY_STATES = {
  'no records': { icon: Inbox, title: 'No records yet', advice: 'They will show here as they arrive.' },
  behind: { icon: Hourglass, title: 'Not caught up yet', advice: 'Events are waiting to be processed.' },
  filtered: { icon: SearchX, title: 'No matching records', advice: 'Remove a filter, or try a longer time range.' },
  'no match': {
    icon: SearchX,
    title: 'No matching records',
    advice: 'They will show here as they arrive. For earlier ones, try a longer time range.',
  },
};

export function TileEmpty({ goodNews }: { goodNews?: string }): ReactNode {
  const why = useContext(WhyEmpty);
  if (goodNews && why === 'no match') return <TileMessage icon={CircleCheck} title={goodNews} />;
  const { advice, ...message } = EMPTY_STATES[why];
  return <TileMessage {...message}>{advice}</TileMessage>;
}

/** The line under a figure that is a dash. */
export function NoValue(): ReactNode {
  return <p>{useContext(WhyEmpty) === 'behind' ? EMPTY_STATES.behind.title : 'No values to measure'}</p>;
}

const FAILURES: Partial<Record<number, TileMessageProps>> = {
  403: { icon: Lock, title: 'You may not see these figures' },
  404: { icon: DatabaseZap, title: 'No such dataset yet' },
  503: { icon: Hourglass, title: 'Waiting for the data store' },
};

export function TileFailure({ problem: { status, detail } }: { problem: ProblemDetails }): ReactNode {
  const message = FAILURES[status] ?? { icon: CircleAlert, title: 'This tile’s query failed', bad: true };
  return <TileMessage {...message}>{detail}</TileMessage>;
}

export function TileFootnote({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-faint mt-auto shrink-0 pt-[0.7em] text-[0.92em]">{children}</p>;
}

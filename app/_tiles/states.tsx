import { clsx } from 'clsx';
import { CircleAlert, DatabaseZap, Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProblemDetails } from '@/lib/problem';

interface TileMessageProps {
  icon: LucideIcon;
  title: string;
  bad?: boolean;
  children?: ReactNode;
}

export function TileMessage({ icon: Icon, title, bad, children }: TileMessageProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1 py-2 text-center">
      <Icon className={clsx('mb-1 size-5', bad ? 'text-bad' : 'text-faint')} />
      <p className="text-[13px] font-medium">{title}</p>
      {children && <p className="text-faint max-w-sm text-xs wrap-anywhere">{children}</p>}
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

export function TileEmpty(): ReactNode {
  return (
    <TileMessage icon={Inbox} title="No matching records">
      They will show here as they arrive. For earlier ones, try a longer time range.
    </TileMessage>
  );
}

export function TileFailure({ problem: { status, detail } }: { problem: ProblemDetails }): ReactNode {
  return status === 404 ? (
    <TileMessage icon={DatabaseZap} title="No such dataset yet">
      {detail}
    </TileMessage>
  ) : (
    <TileMessage icon={CircleAlert} title="This tile’s query failed" bad>
      {detail}
    </TileMessage>
  );
}

export function TileFootnote({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-faint mt-auto pt-2 text-xs">{children}</p>;
}

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Card } from '@/app/_ui/card';
import type { ModelReport } from '@/lib/control/model-use';
import { counted } from '@/lib/counted';
import { formatNumber, UNKNOWN } from '@/lib/dashboards/format';

/** From here on a cap may turn a call away. */
const NEARLY = 0.9;

interface MeterProps {
  title: string;
  figure: string;
  share: number;
  isWarning?: boolean;
  children: ReactNode;
}

function Meter({ title, figure, share, isWarning, children }: MeterProps): ReactNode {
  return (
    <Card role="group" aria-label={title} className="grid content-start gap-2 p-4">
      <h2 className="text-muted text-[13px] font-medium">{title}</h2>
      <p className="text-2xl font-semibold tracking-tight tabular-nums">{figure}</p>
      <div className="bg-sunken h-1.5 rounded-full">
        <div
          className={clsx('h-full rounded-full', isWarning ? 'bg-series-3' : 'bg-accent')}
          style={{ width: `${100 * Math.min(share, 1)}%` }}
        />
      </div>
      <p className="text-faint text-xs">{children}</p>
    </Card>
  );
}

export function Use({ caps, today, week }: ModelReport): ReactNode {
  const { passed, retried, replaced } = week;
  const checked = passed + retried + replaced;
  const share = checked && (passed + retried) / checked;
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-3">
      {(['calls', 'tokens'] as const).map((what) => {
        const used = caps[what] ? today[what] / caps[what] : 1;
        const title = what === 'calls' ? 'Calls today' : 'Tokens today';
        return (
          <Meter key={what} title={title} figure={formatNumber(today[what])} share={used} isWarning={used >= NEARLY}>
            of {formatNumber(caps[what])}. {used >= NEARLY && 'At the cap, rules write. '}Resets at midnight UTC.
          </Meter>
        );
      })}
      <Meter title="Passed the check" figure={checked ? formatNumber(share, 'percent') : UNKNOWN} share={share}>
        {checked
          ? `of ${counted(checked, 'text')} in 7 days; ${retried} on the second try.`
          : 'No model has written in 7 days.'}
      </Meter>
    </div>
  );
}

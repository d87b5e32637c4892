import { clsx } from 'clsx';
import { ArrowDown, ArrowUp, CircleCheck, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Tone, TONES } from '@/app/_ui/badge';
import type { Change, Standing } from '@/lib/dashboards/change';

const STANDINGS = {
  good: { Icon: CircleCheck, word: 'Healthy' },
  warn: { Icon: TriangleAlert, word: 'Warning' },
  bad: { Icon: OctagonAlert, word: 'Critical' },
};

/** A badge that grows with its tile's type. */
function Verdict({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex shrink-0 items-center gap-[0.3em] rounded-md px-[0.5em] leading-[1.67] font-medium whitespace-nowrap tabular-nums [&_svg]:size-[1em]',
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

export function ChangeBadge({ change: { direction, size, verdict } }: { change: Change }): ReactNode {
  const Arrow = direction === 'up' ? ArrowUp : ArrowDown;
  return (
    <Verdict tone={verdict}>
      {direction !== 'level' && <Arrow role="img" aria-label={direction} strokeWidth={2.5} />}
      {size}
    </Verdict>
  );
}

export function StandingBadge({ standing }: { standing: Standing }): ReactNode {
  const { Icon, word } = STANDINGS[standing];
  return (
    <Verdict tone={standing}>
      <Icon strokeWidth={2.5} />
      {word}
    </Verdict>
  );
}

import * as Radix from '@radix-ui/react-popover';
import { clsx } from 'clsx';
import Link from 'next/link';
import { type ReactNode, useId, useState } from 'react';
import { popoverClass } from '@/app/_ui/card';
import { showTime, showValue, type Fact } from '@/lib/ai/facts';

interface MarkedFigureProps {
  facts: Fact[];
  timeZone: string;
  children: string;
}

/** Pointing at it, or focusing it, shows its facts. Clicking opens the chart. */
export function MarkedFigure({ facts, timeZone, children }: MarkedFigureProps): ReactNode {
  const [shown, show] = useState<'facts' | 'chart'>();
  const id = useId();
  const charted = facts.find(({ link, query }) => link ?? query);
  const hide = (): void => show((now) => (now === 'facts' ? undefined : now));
  const reveal = (): void => show((now) => now ?? 'facts');
  const props = {
    className:
      'decoration-accent/60 hover:bg-accent-soft cursor-pointer rounded-sm font-medium underline decoration-dotted underline-offset-4',
    'aria-describedby': shown === 'facts' ? id : undefined,
    onMouseEnter: reveal,
    onFocus: reveal,
    onMouseLeave: hide,
    onBlur: hide,
  };
  return (
    <Radix.Root open={shown === 'facts'} onOpenChange={hide}>
      <Radix.Anchor asChild>
        {charted?.link ? (
          <Link href={charted.link} prefetch={false} {...props}>
            {children}
          </Link>
        ) : (
          <button type="button" onClick={() => show(charted ? 'chart' : 'facts')} {...props}>
            {children}
          </button>
        )}
      </Radix.Anchor>
      <Radix.Portal>
        <Radix.Content
          id={id}
          role="tooltip"
          side="top"
          sideOffset={6}
          collisionPadding={12}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          className={clsx(popoverClass, 'pointer-events-none max-w-72 space-y-1 px-3 py-2 text-xs wrap-anywhere')}
        >
          {facts.length > 1 && <p className="text-muted">Worked out from</p>}
          {facts.map((fact, index) => (
            <p key={index} className="flex justify-between gap-4">
              <span>{fact.name}</span>
              <strong className="line-clamp-4 font-semibold tabular-nums">{showValue(fact, timeZone)}</strong>
            </p>
          ))}
          {facts[0].time && <p className="text-muted">{showTime(facts[0].time, timeZone)}</p>}
          {charted && <p className="text-accent-ink">Click for its chart</p>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

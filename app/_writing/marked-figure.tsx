import * as Radix from '@radix-ui/react-popover';
import { clsx } from 'clsx';
import Link from 'next/link';
import { type ReactNode, useId, useState } from 'react';
import { popoverClass } from '@/app/_ui/card';
import { FactChart } from '@/app/_writing/fact-chart';
import { showTime, showValue, type Fact } from '@/lib/ai/facts';

interface MarkedFigureProps {
  fact: Fact;
  timeZone: string;
  children: string;
}

/** Pointing at it, or focusing it, shows its fact. Clicking opens the chart. */
export function MarkedFigure({ fact, timeZone, children }: MarkedFigureProps): ReactNode {
  const [shown, show] = useState<'fact' | 'chart'>();
  const id = useId();
  const { link, query } = fact;
  const hide = (): void => show((now) => (now === 'fact' ? undefined : now));
  const reveal = (): void => show((now) => now ?? 'fact');
  const props = {
    className:
      'decoration-accent/60 hover:bg-accent-soft cursor-pointer rounded-sm -outline-offset-1 font-medium underline decoration-dotted underline-offset-4',
    'aria-describedby': shown === 'fact' ? id : undefined,
    onMouseEnter: reveal,
    onFocus: reveal,
    onMouseLeave: hide,
    onBlur: hide,
  };
  return (
    <Radix.Root open={shown === 'fact'} onOpenChange={hide}>
      <Radix.Anchor asChild>
        {link ? (
          <Link href={link} prefetch={false} {...props}>
            {children}
          </Link>
        ) : (
          <button type="button" onClick={() => show(query ? 'chart' : 'fact')} {...props}>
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
          <p className="flex justify-between gap-4">
            <span>{fact.name}</span>
            <strong className="font-semibold whitespace-nowrap tabular-nums">{showValue(fact, timeZone)}</strong>
          </p>
          {fact.time && <p className="text-muted">{showTime(fact.time, timeZone)}</p>}
          {(link ?? query) && <p className="text-accent-ink">Click for its chart</p>}
        </Radix.Content>
      </Radix.Portal>
      {shown === 'chart' && query && (
        <FactChart fact={fact} query={query} timeZone={timeZone} onClose={() => show(undefined)} />
      )}
    </Radix.Root>
  );
}

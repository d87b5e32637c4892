import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { TONES, type Tone } from '@/app/_ui/badge';

export function Notice({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx('rounded-lg px-3 py-2 text-[13px] wrap-anywhere', TONES[tone])}
    >
      {children}
    </div>
  );
}

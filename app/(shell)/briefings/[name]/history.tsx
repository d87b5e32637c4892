'use client';

import type { ReactNode } from 'react';
import type { Written } from '@/app/(shell)/briefings/read';
import { PassageText, periodOf } from '@/app/_tiles/passage';
import { Badge } from '@/app/_ui/badge';
import { cardClass } from '@/app/_ui/card';
import { useWritings } from '@/app/_writing/use-writings';

export function History({ written, timeZone }: { written: Written[]; timeZone: string }): ReactNode {
  const writings = useWritings(written.map(({ ref }) => ref));
  return written.map((passage, index) => (
    <article key={passage.id} className={`${cardClass} p-5 pb-3.5 text-sm`}>
      <div className="mb-2 flex flex-wrap items-center gap-2">
        <h2 className="font-semibold tabular-nums">{periodOf(passage, timeZone)}</h2>
        {passage.trigger === 'request' && <Badge>On demand</Badge>}
      </div>
      <PassageText passage={passage} writings={writings} isFirst={index === 0} />
    </article>
  ));
}

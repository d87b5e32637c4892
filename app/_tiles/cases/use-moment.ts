import { useEffect, useState } from 'react';
import type { Moment } from '@/lib/dashboards/tiles/open-cases';
import { SECOND } from '@/lib/time/units';

const TICK_MS = SECOND / 4;

/** A live moment, carried on between updates from the server's clock, since the browser's may be wrong. */
export function useMoment({ time, live }: Moment): number {
  const [ticked, setTicked] = useState(time);
  useEffect(() => {
    if (!live) return;
    const received = performance.now();
    const timer = setInterval(
      () => setTicked(Math.floor((time + performance.now() - received) / SECOND) * SECOND),
      TICK_MS,
    );
    return () => clearInterval(timer);
  }, [time, live]);
  return live ? Math.max(ticked, Math.floor(time / SECOND) * SECOND) : time;
}

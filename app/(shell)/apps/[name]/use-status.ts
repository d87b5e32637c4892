import { useCallback, useEffect, useState } from 'react';
import { callApi } from '@/app/_api/call';
import type { AppStatus } from '@/lib/link';

const EVERY_MS = 1000;
/** Rates are over this many readings, so that a trickle does not flicker. */
const READINGS = 6;

interface Reading {
  status: AppStatus;
  at: number;
}

export interface LiveStatus {
  status: AppStatus;
  /** How fast a count has been rising, per second. */
  rateOf(count: (status: AppStatus) => number): number;
  /** Why the status may be out of date. */
  problem?: string;
  refresh(): Promise<void>;
}

/** Follows an app's status while the page is visible. */
export function useStatus(first: AppStatus): LiveStatus {
  const [readings, setReadings] = useState<Reading[]>([]);
  const [problem, setProblem] = useState<string>();

  const refresh = useCallback(async () => {
    const at = performance.now();
    const { reply: status, problem } = await callApi<AppStatus>('GET', `/apps/${first.name}`);
    setProblem(problem?.detail);
    if (status)
      setReadings((earlier) =>
        at < (earlier.at(-1)?.at ?? 0) ? earlier : [...earlier, { status, at }].slice(-READINGS),
      );
  }, [first.name]);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tick = async (): Promise<void> => {
      if (!document.hidden) await refresh();
      timer &&= setTimeout(tick, EVERY_MS);
    };
    timer = setTimeout(tick);
    return () => (timer = void clearTimeout(timer));
  }, [refresh]);

  const [oldest, latest] = [readings.at(0), readings.at(-1)];
  return {
    status: latest?.status ?? first,
    rateOf: (count) =>
      oldest && latest && oldest !== latest
        ? Math.max(0, (1000 * (count(latest.status) - count(oldest.status))) / (latest.at - oldest.at))
        : 0,
    problem,
    refresh,
  };
}

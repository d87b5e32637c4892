import { useEffect, useEffectEvent, useState } from 'react';

export interface Loaded<Value> {
  /** The latest answer, which may be to an earlier question. */
  value?: Value;
  isCurrent: boolean;
  hasFailed: boolean;
}

/** Asks again whenever `key` changes, once it has stayed the same for `pauseMs`. An undefined key asks nothing. */
export function useLoaded<Value>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<Value>,
  pauseMs = 0,
): Loaded<Value> {
  const [latest, setLatest] = useState<{ key: string; value?: Value; hasFailed: boolean }>();
  const ask = useEffectEvent(load);

  useEffect(() => {
    if (key === undefined) return;
    const stopping = new AbortController();
    const { signal } = stopping;
    const timer = setTimeout(() => {
      ask(signal).then(
        (value) => signal.aborted || setLatest({ key, value, hasFailed: false }),
        () => signal.aborted || setLatest({ key, hasFailed: true }),
      );
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [key, pauseMs]);

  return {
    value: latest?.value,
    isCurrent: key !== undefined && latest?.key === key,
    hasFailed: latest?.hasFailed ?? false,
  };
}

import type { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { log } from './log';

/** Resolves at the event, the end of the time, or the signal, whichever is first. */
export function eventOrTimeout(emitter: EventEmitter, event: string, ms: number, signal: AbortSignal): Promise<void> {
  if (ms <= 0 || signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(done, ms);
    function done(): void {
      clearTimeout(timer);
      emitter.off(event, done);
      signal.removeEventListener('abort', done);
      resolve();
    }
    emitter.on(event, done);
    signal.addEventListener('abort', done);
  });
}

/** Ends early, and quietly, at the signal. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** For housekeeping that can be skipped: runs `work` at most once in `ms`, with the latest value, and only logs a failure. */
export function occasionally<Latest>(ms: number, work: (latest: Latest) => Promise<void>): (latest: Latest) => void {
  let waiting: { latest: Latest } | undefined;
  return (latest) => {
    if (waiting) return void (waiting.latest = latest);
    const own = (waiting = { latest });
    setTimeout(() => {
      waiting = undefined;
      work(own.latest).catch((error: unknown) => log.debug({ err: error }));
    }, ms).unref();
  };
}

/** Like `Promise.all`, but a failure waits for the rest, so that a retry never overlaps work that is still going. */
export async function allDone(work: Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work)) if (outcome.status === 'rejected') throw outcome.reason;
}

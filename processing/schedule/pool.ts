import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { limits } from '@/lib/limits';
import type { Tasks } from './tasks';

let pool: Promise<Piscina> | undefined;

async function startPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: new URL('./thread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: Math.max(1, Math.min(availableParallelism() - 1, limits.scheduleThreadsMax)),
    idleTimeout: limits.scheduleThreadIdleMs,
  });
}

/** Runs one of `tasks` on another thread, so that it stalls no events or pages. Tasks take turns, so keep each short. */
export async function inThread<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  signal: AbortSignal,
): Promise<ReturnType<Tasks[Name]>> {
  return (await (pool ??= startPool())).run({ name, input }, { signal }) as Promise<ReturnType<Tasks[Name]>>;
}

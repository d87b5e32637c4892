import type { Program } from '@/lib/apps/program';
import { allDone, pause } from '../wait';
import type { Services } from '../runtime/services';
import { IDLE_MS, Line } from './line';
import type { Queues } from './queues';

/** Sends what waits in the queues, each target at its own pace, until the signal. Rejects if they cannot be kept. */
export async function shipAll(
  services: Services,
  all: Queues[],
  { egresses }: Program,
  signal: AbortSignal,
): Promise<void> {
  const failed = new AbortController();
  const ending = AbortSignal.any([signal, failed.signal]);
  const lines = new Map<string, Promise<void>>();
  for (const queues of all) {
    const start = (target: string): void => {
      if (lines.has(queues.id + target) || ending.aborted) return;
      const going = new Line(services, queues, target, egresses, ending).go();
      going.catch(() => failed.abort());
      lines.set(queues.id + target, going);
    };
    queues.events.on('added', start);
    for (const target of queues.byTarget.keys()) start(target);
  }
  while (!ending.aborted) await pause(IDLE_MS, ending);
  await allDone([...lines.values()]);
}

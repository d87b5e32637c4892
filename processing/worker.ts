import { createBirpc } from 'birpc';
import { closeControl, openControl } from '@/lib/control/database';
import { setUpDemo } from './demo';
import { openParts } from './parts';
import type { ServerSide, WorkerSide } from './protocol';
import { logged, startService, type Service } from './service';

/** Work that is cut off is done again from its checkpoint, so a stop need not wait for a service that is down. */
const STOP_MS_MAX = 10_000;

let service: Service | undefined;
const watches = new Map<number, () => void>();

const own: Pick<WorkerSide, 'open' | 'watch' | 'unwatch'> = {
  async open({ dataDir, timeZone, demo }) {
    const parts = await openParts(dataDir);
    await openControl(dataDir);
    await setUpDemo(demo);
    service = await startService(parts, timeZone);
  },
  async watch(id, query) {
    watches.set(
      id,
      service!.live.watch(query, (update) => void server.push(id, update)),
    );
  },
  async unwatch(id) {
    watches.get(id)?.();
    watches.delete(id);
  },
};

const server = createBirpc<ServerSide, object>(
  {},
  {
    post: (message: object) => process.connected && process.send!(message),
    on: (receive) => process.on('message', receive),
    eventNames: ['ready', 'push'],
    resolver:
      (name) =>
      async (...args: unknown[]) => {
        const calls = { ...service?.calls, ...own } as Record<string, (...args: unknown[]) => Promise<unknown>>;
        return calls[name](...args).catch((error: unknown) => Promise.reject(logged(error)));
      },
  },
);

// The server decides when to stop, and says so by closing the channel. That also happens if it is killed.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.once('disconnect', async () => {
  setTimeout(() => process.exit(1), STOP_MS_MAX);
  await service?.stop();
  await closeControl();
  process.exit(0);
});
void server.ready();

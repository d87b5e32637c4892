import { limits } from '@/lib/limits';
import type { WorkerLink } from '@/lib/link';
import { formatOfContentType } from '@/processing/files/content-type';
import { readEvents } from '@/processing/files/read-events';
import type { EventBlock } from '@/processing/topics/topic-log';
import type { WorkerProcess } from './worker-process';

export function linkTo(worker: WorkerProcess): WorkerLink {
  return {
    isReady: () => worker.isReady,
    definitionsChanged: () => worker.call((remote) => remote.definitionsChanged()),
    appStatus: (name) => worker.call((remote) => remote.appStatus(name)),
    appStatuses: () => worker.call((remote) => remote.appStatuses()),
    rejectedEvents: (app, limit) => worker.call((remote) => remote.rejectedEvents(app, limit)),
    query: (query) => worker.call((remote) => remote.query(query)),
    datasets: () => worker.call((remote) => remote.datasets()),
    topics: () => worker.call((remote) => remote.topics()),
    removeDemo: () => worker.call((remote) => remote.removeDemo()),
    rebuild: (app, discardHistory) => worker.call((remote) => remote.rebuild(app, discardHistory)),
    readiness: () => worker.call((remote) => remote.readiness()),
    metrics: () => worker.call((remote) => remote.metrics()),
    watch: (query, listener) => worker.watch(query, listener),

    // A body is read here, in the server's process, so that the worker's core is left for processing.
    async send(topic, body, contentType, options) {
      const blocks: EventBlock[] = [];
      for await (const { lines } of readEvents(body, {
        ...formatOfContentType(contentType),
        bytesMax: limits.requestBytesMax,
      })) {
        blocks.push({ text: lines.join('\n'), count: lines.length });
      }
      return worker.call((remote) => remote.append(topic, blocks, options));
    },
  };
}

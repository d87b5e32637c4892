import pLimit from 'p-limit';
import type { StorageCalls } from '@/lib/calls/storage';
import type { Worker } from '../service';
import { readTopic } from '../storage/read-topic';
import { withdrawEvents } from '../storage/withdraw';

export function storageCalls(worker: Worker): StorageCalls {
  const inTurn = pLimit(1);
  return {
    readTopic: (request) => readTopic(worker.services.topics, request),
    withdrawEvents: (request) => inTurn(() => withdrawEvents(worker, request)),
  };
}

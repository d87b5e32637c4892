import type { LiveUpdate } from '@/lib/link';
import type { Query } from '@/lib/query/schema';
import type { ServiceCalls } from './service';

export interface WorkerSettings {
  dataDir: string;
  timeZone: string;
  demo: boolean | undefined;
}

/** What the server calls in its worker. A call that fails rejects with plain problem details. */
export interface WorkerSide extends ServiceCalls {
  open(settings: WorkerSettings): Promise<void>;
  watch(id: number, query: Query): Promise<void>;
  unwatch(id: number): Promise<void>;
}

/** What the worker calls in its server. */
export interface ServerSide {
  ready(): void;
  push(id: number, update: LiveUpdate): void;
}

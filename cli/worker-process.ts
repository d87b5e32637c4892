import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { LiveUpdate } from '@/lib/link';
import { Problem, messageOf, type ProblemDetails } from '@/lib/problem';
import type { Query } from '@/lib/query/schema';
import { log } from '@/processing/log';
import type { ServerSide, WorkerSettings, WorkerSide } from '@/processing/protocol';

const RESTART_MS = 1000;

type Remote = BirpcReturn<WorkerSide, ServerSide>;

const unavailable = (): Problem => new Problem(503, 'The worker is starting. Try again in a moment.');

function asProblem(failure: unknown): never {
  const { status, detail, errors } = failure as ProblemDetails;
  throw failure instanceof Error ? failure : new Problem(status, detail, errors);
}

/** The server's one worker, which is started again if it dies. */
export class WorkerProcess {
  private child?: ChildProcess;
  private remote?: Remote;
  private isStopped = false;
  private readonly watches = new Map<number, { query: Query; listener: (update: LiveUpdate) => void }>();
  private lastWatch = 0;

  constructor(
    private settings: WorkerSettings,
    /** Where people reach the server, for the links in messages. */
    private readonly url: string,
  ) {}

  get isReady(): boolean {
    return this.remote !== undefined;
  }

  async start(): Promise<void> {
    const child = fork(new URL('worker.js', import.meta.url), {
      serialization: 'advanced',
      // With more room for young objects, fewer are still alive to be copied at each collection.
      execArgv: [...process.execArgv, '--max-semi-space-size=32'],
      env: {
        // Queries, writes and flushes each hold one of these threads, and the default is four.
        UV_THREADPOOL_SIZE: '12',
        // glibc would keep a pool of freed memory for each of them.
        MALLOC_ARENA_MAX: '2',
        ...process.env,
        STREAMGAUGE_PUBLIC_URL: this.url,
      },
    });
    this.child = child;
    const remote = await new Promise<Remote>((resolve, reject) => {
      const rpc: Remote = createBirpc<WorkerSide, ServerSide>(
        { ready: () => resolve(rpc), push: (id, update) => this.watches.get(id)?.listener(update) },
        {
          post: (message: object) => child.send(message, () => undefined),
          on: (receive) => child.on('message', receive),
          timeout: -1,
        },
      );
      child.once('exit', () => {
        reject(new Problem(500, 'The worker stopped as it started.'));
        rpc.$close(unavailable());
      });
    });
    await remote.open(this.settings).catch(async (failure: unknown) => {
      await this.end(child);
      asProblem(failure);
    });

    this.remote = remote;
    // A restart must not bring back a demo that has been removed since.
    this.settings = { ...this.settings, demo: undefined };
    for (const [id, { query }] of this.watches) this.tell((worker) => worker.watch(id, query));
    child.once('exit', (code, signal) => void this.restart(`The worker ended (${signal ?? code}).`));
  }

  async call<Result>(work: (worker: Remote) => Promise<Result>): Promise<Result> {
    if (!this.remote) throw unavailable();
    return work(this.remote).catch(asProblem);
  }

  watch(query: Query, listener: (update: LiveUpdate) => void): () => void {
    const id = ++this.lastWatch;
    this.watches.set(id, { query, listener });
    this.tell((worker) => worker.watch(id, query));
    return () => {
      this.watches.delete(id);
      this.tell((worker) => worker.unwatch(id));
    };
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.remote = undefined;
    if (this.child) await this.end(this.child);
  }

  /** For watches, which a new worker is told of anyway. */
  private tell(work: (worker: Remote) => Promise<void>): void {
    this.call(work).catch(() => undefined);
  }

  private async end(child: ChildProcess): Promise<void> {
    if (child.exitCode !== null || child.signalCode !== null) return;
    if (child.connected) child.disconnect();
    await once(child, 'exit');
  }

  private async restart(reason: string): Promise<void> {
    this.remote = undefined;
    if (this.isStopped) return;
    log.error(`${reason} Starting it again.`);
    await sleep(RESTART_MS);
    if (!this.isStopped) await this.start().catch((error: unknown) => void this.restart(messageOf(error)));
  }
}

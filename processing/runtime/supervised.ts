import { setMaxListeners } from 'node:events';
import { messageOf } from '@/lib/problem';
import { Superseded } from '../checkpoints/checkpoint-store';
import { log } from '../log';
import { allDone, pause } from '../wait';

/** Trying again will not help. */
export class NeedsPerson extends Error {}

export interface Trouble {
  state: 'retrying' | 'stopped';
  error: string;
}

export interface Turn {
  signal: AbortSignal;
  /** Says that the work has started, or has recovered. */
  working(): void;
  /** Says that it is waiting for something that fails, until it next says that it is working. */
  retrying(error: string): void;
}

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 3000;
const SUPERSEDED_WAIT_MS = 2000;

/** Keeps one piece of work going. After a failure it starts again, for ever, waiting a little longer each time. */
export class Supervised {
  trouble?: Trouble;
  /** Resolves when the work has started, or has failed to. */
  readonly started: Promise<void>;
  private readonly controller = new AbortController();
  private finished!: Promise<void>;

  constructor(name: string, work: (turn: Turn) => Promise<void>) {
    this.started = new Promise((resolve) => (this.finished = this.keepGoing(name, work, resolve).finally(resolve)));
  }

  async stop(): Promise<void> {
    this.controller.abort();
    await this.finished;
  }

  private async keepGoing(name: string, work: (turn: Turn) => Promise<void>, started: () => void): Promise<void> {
    const { signal } = this.controller;
    const working = (): void => {
      this.trouble = undefined;
      started();
    };
    const retrying = (error: string): void => {
      this.trouble = { state: 'retrying', error };
      started();
    };
    for (let waitMs = FIRST_WAIT_MS; !signal.aborted; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
      const began = Date.now();
      try {
        return await work({ signal, working, retrying });
      } catch (error) {
        if (signal.aborted && error === signal.reason) return;
        // The work is another's now, and this worker is about to hear so. Until then it must not snatch it back.
        if (error instanceof Superseded) {
          started();
          await pause(SUPERSEDED_WAIT_MS, signal);
          continue;
        }
        if (this.trouble?.error !== messageOf(error)) log.error({ err: error, work: name }, messageOf(error));
        this.trouble = { state: error instanceof NeedsPerson ? 'stopped' : 'retrying', error: messageOf(error) };
        started();
        if (error instanceof NeedsPerson) return;
      }
      if (Date.now() - began > 4 * LONGEST_WAIT_MS) waitMs = FIRST_WAIT_MS;
      await pause(waitMs, signal);
    }
  }
}

/** Starts pieces of work that last as long as each other: when one ends or fails, the rest are told to. */
export async function together(turn: Turn, start: (turn: Turn) => Promise<void>[]): Promise<void> {
  const ending = new AbortController();
  const signal = AbortSignal.any([turn.signal, ending.signal]);
  setMaxListeners(0, signal);
  const unlessStopped = (error: unknown): void => {
    if (!signal.aborted || error !== signal.reason) throw error;
  };
  await allDone(start({ ...turn, signal }).map((work) => work.catch(unlessStopped).finally(() => ending.abort())));
}

import TinyQueue from 'tinyqueue';
import type { Draft } from './draft';

/** Windows and timeouts go by event time, and forgetting by arrival. */
export const QUEUES = ['window', 'timeout', 'forget'] as const;

export type Queue = (typeof QUEUES)[number];
export type ByQueue<Item> = Record<Queue, Item>;

export function byQueue<Item>(make: (queue: Queue) => Item): ByQueue<Item> {
  return { window: make('window'), timeout: make('timeout'), forget: make('forget') };
}

/** A timer is a state row whose key sorts by time, so the due ones are a range of keys. */
const TIME_ORIGIN = 2 ** 48;
const TIME_DIGITS = 13;

export function timerKey(queue: Queue, time: number, subject: string): string {
  return `t${queue[0]}${(time + TIME_ORIGIN).toString(16).padStart(TIME_DIGITS, '0')}${subject}`;
}

export const timeOfTimer = (key: string): number => parseInt(key.slice(2, 2 + TIME_DIGITS), 16) - TIME_ORIGIN;
export const isDue = (key: string | null, now: number): boolean => key !== null && timeOfTimer(key) <= now;
export const queueEnd = (queue: Queue): string => `t${queue[0]}~`;

export class Timers {
  /** The earliest stored timer that is not in memory. */
  readonly firstUnloaded: ByQueue<string | null>;
  /** How many have been loaded. */
  loaded = 0;
  private readonly heaps = byQueue(() => new TinyQueue<string>());
  private rung: [Queue, string][] = [];

  constructor(
    private readonly draft: Draft,
    earliest: ByQueue<string | null>,
  ) {
    this.firstUnloaded = { ...earliest };
  }

  load(queue: Queue, keys: string[], next: string | null): void {
    for (const key of keys) this.heaps[queue].push(key);
    this.firstUnloaded[queue] = next;
    this.loaded += keys.length;
  }

  /** A timer that is cancelled or taken back may still ring, so whoever answers checks that it is wanted. */
  set(queue: Queue, time: number, subject: string): void {
    const key = timerKey(queue, time, subject);
    this.draft.set(key, 1);
    this.heaps[queue].push(key);
  }

  cancel(queue: Queue, time: number, subject: string): void {
    this.draft.delete(timerKey(queue, time, subject));
  }

  /** Rings, in order, the timers up to `now`. It stops where the loaded ones do, and goes on from there another time. */
  ring(queue: Queue, now: number, answer: (subject: string, time: number) => void): void {
    const [heap, next] = [this.heaps[queue], this.firstUnloaded[queue]];
    for (let key = heap.peek(); key && timeOfTimer(key) <= now && (next === null || key < next); key = heap.peek()) {
      this.rung.push([queue, heap.pop()!]);
      // It has been cancelled, or was in the heap twice.
      if (this.draft.changes.get(key) === null) continue;
      this.draft.delete(key);
      answer(key.slice(2 + TIME_DIGITS), timeOfTimer(key));
    }
  }

  keep(): void {
    this.rung = [];
  }

  takeBack(): void {
    for (const [queue, key] of this.rung.splice(0)) this.heaps[queue].push(key);
  }

  /** No timer of the queue is earlier than this one. */
  earliest(queue: Queue): string | null {
    const [first = null, next] = [this.heaps[queue].peek(), this.firstUnloaded[queue]];
    return first === null || (next !== null && next < first) ? next : first;
  }
}

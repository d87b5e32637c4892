import { EventEmitter, once } from 'node:events';
import type pg from 'pg';
import { limits } from '@/lib/limits';

/** Events on their way from a connection to the disk. While it is full the connection is not read, so Postgres waits. */
export class Intake {
  lines: string[] = [];
  private size = 0;
  private readonly news = new EventEmitter();
  private isWoken = false;
  private failure?: { error: unknown };

  constructor(private readonly client: pg.Client) {}

  get isFull(): boolean {
    return this.size >= limits.captureHeldBytes;
  }

  push(line: string): void {
    this.lines.push(line);
    this.size += line.length;
    if (!this.isFull) return;
    this.client.connection.stream.pause();
    this.wake();
  }

  take(count = this.lines.length): string[] {
    const taken = this.lines.splice(0, count);
    this.size = this.lines.reduce((sum, { length }) => sum + length, 0);
    if (this.isFull) this.wake();
    else this.client.connection.stream.resume();
    return taken;
  }

  wake(): void {
    if (this.isWoken) return;
    this.isWoken = true;
    this.news.emit('woken');
  }

  fail(error: unknown): void {
    this.failure ??= { error };
    this.wake();
  }

  /** For a listener of the driver's, where an error would end the process. Nothing is taken in after one. */
  guarded<Given>(listener: (given: Given) => void): (given: Given) => void {
    return (given) => {
      try {
        if (!this.failure) listener(given);
      } catch (error) {
        this.fail(error);
      }
    };
  }

  /** Resolves once it has been woken since the last call. */
  async woken(): Promise<void> {
    if (!this.isWoken) await once(this.news, 'woken');
    this.isWoken = false;
    if (this.failure) throw this.failure.error;
  }
}

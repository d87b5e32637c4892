import { printable } from '@/cli/terminal';

const BAR_WIDTH = 24;
const TERMINAL = { quietMs: 500, everyMs: 100 };
const LOG = { quietMs: 5000, everyMs: 5000 };

/** Shows on standard error how far a long job is: a bar on a terminal, a line now and then in a log. */
export class Progress {
  private readonly pace = process.stderr.isTTY ? TERMINAL : LOG;
  private nextMs = performance.now() + this.pace.quietMs;
  private onScreen = false;

  /** `share` runs from 0 to 1, and is left out when the size is unknown. */
  show(step: string, share: number | undefined, detail: string): void {
    if (performance.now() < this.nextMs) return;
    this.nextMs = performance.now() + this.pace.everyMs;
    const line = printable(`${step.padEnd(10)} ${share === undefined ? '' : bar(share)}${detail}`);
    this.onScreen = process.stderr.isTTY;
    // A line that wraps could not be drawn over.
    process.stderr.write(this.onScreen ? `\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`);
  }

  clear(): void {
    if (this.onScreen) process.stderr.write('\r\x1b[K');
    this.onScreen = false;
  }
}

function bar(share: number): string {
  const bounded = Math.min(1, Math.max(0, share));
  const filled = '█'.repeat(Math.floor(bounded * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  return `${filled} ${String(Math.floor(bounded * 100)).padStart(3)}%  `;
}

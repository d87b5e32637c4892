import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('janitor-process.mjs', import.meta.url));

/** The wrapper's handle on the process that cleans up after it, however it ends. */
export class Janitor {
  #process;
  #finished;

  /** @param {string} folder */
  constructor(folder) {
    this.#process = spawn(process.execPath, [PROGRAM, folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'inherit'],
    });
    this.#finished = once(this.#process, 'exit');
  }

  assertOnDuty() {
    if (!this.#process.stdin.writable) throw new Error('the run is ending.');
  }

  /**
   * @param {import('node:child_process').ChildProcess} server
   * @param {NodeJS.Signals} signal What ends it.
   */
  watch(server, signal) {
    const { pid } = server;
    if (!pid) return;
    this.#tell({ pid, signal });
    server.once('exit', () => this.#tell({ pid }));
  }

  async cleanUp() {
    this.#process.stdin.end();
    await this.#finished;
  }

  /** @param {{ pid: number, signal?: NodeJS.Signals }} news Without a signal, the server has ended. */
  #tell(news) {
    if (this.#process.stdin.writable) this.#process.stdin.write(`${JSON.stringify(news)}\n`);
  }
}

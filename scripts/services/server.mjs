import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serverAccount, serverEnv } from './account.mjs';
import { reason } from './notice.mjs';
import { signalServer } from './signals.mjs';
import { lastLines } from './tool.mjs';

const START_MS = 180_000;
const STOP_MS = 60_000;

/** One server's process, through any number of stops and starts. */
export class Server {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #child;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #folder;
  #launch;
  #janitor;

  /**
   * @param {string} folder
   * @param {import('./types.ts').Launch} launch
   * @param {import('./janitor.mjs').Janitor} janitor
   */
  constructor(folder, launch, janitor) {
    this.#folder = folder;
    this.#launch = launch;
    this.#janitor = janitor;
    this.logFile = join(folder, 'server.log');
  }

  start() {
    return this.#inTurn(async () => {
      if (this.#child) return;
      await this.#spawn();
      await this.#untilReady();
    });
  }

  stop() {
    return this.#inTurn(() => this.#end(this.#launch.stopSignal ?? 'SIGTERM'));
  }

  kill() {
    return this.#inTurn(() => this.#end('SIGKILL'));
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #spawn() {
    this.#janitor.assertOnDuty();
    const { command, env, discardSignal = 'SIGKILL' } = this.#launch;
    const log = openSync(this.logFile, 'a');
    const child = spawn(command[0], command.slice(1), {
      ...serverAccount,
      cwd: this.#folder,
      env: { ...serverEnv(this.#folder), ...env },
      stdio: ['ignore', log, log],
      // Out of reach of Ctrl-C, so that the command can still use it while winding down.
      detached: true,
    });
    closeSync(log);
    this.#janitor.watch(child, discardSignal);
    await once(child, 'spawn');
    this.#child = child.once('exit', () => (this.#child = undefined));
  }

  async #untilReady() {
    const deadline = Date.now() + START_MS;
    while (this.#child) {
      try {
        await this.#launch.probe();
        return;
      } catch (error) {
        if (Date.now() > deadline) {
          await this.#end('SIGKILL');
          throw this.#failure(`it was not ready in ${START_MS / 1000} s (${reason(error)})`);
        }
        await sleep(200);
      }
    }
    throw this.#failure('it ended while starting');
  }

  /** @param {NodeJS.Signals} signal */
  async #end(signal) {
    const child = this.#child;
    if (!child?.pid) return;
    const { pid } = child;
    const impatience = setTimeout(() => signalServer(pid, 'SIGKILL'), STOP_MS);
    signalServer(pid, signal);
    await once(child, 'exit');
    clearTimeout(impatience);
  }

  /** @param {string} what */
  #failure(what) {
    return new Error(`${what}. Its log ends:\n${lastLines(readFileSync(this.logFile, 'utf8'))}`);
  }
}

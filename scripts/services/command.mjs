import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { notice, reason } from './notice.mjs';

const GRACE_MS = 10_000;

/**
 * Runs the user's command, and gives the exit code that a shell would.
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} env
 * @param {AbortSignal} interruption Its reason is the signal to pass on.
 * @returns {Promise<number>}
 */
export async function runCommand([file, ...args], env, interruption) {
  const child = spawn(file, args, { env, stdio: 'inherit' });
  interruption.addEventListener('abort', () => {
    // A terminal has already sent Ctrl-C to the command, and test runners take a second one as "quit at once".
    if (interruption.reason !== 'SIGINT' || !process.stdin.isTTY) child.kill(interruption.reason);
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  });
  try {
    const [code, signal] = await once(child, 'exit');
    return code ?? 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal)];
  } catch (error) {
    notice(`Could not run ${file}: ${reason(error)}`);
    return 127;
  }
}

import { spawnSync } from 'node:child_process';

/**
 * @param {number} pid
 * @param {NodeJS.Signals} signal
 */
function send(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ESRCH') throw error;
  }
}

/**
 * Signals the process group that a server leads.
 * @param {number} pid
 * @param {NodeJS.Signals} signal
 */
export function signalServer(pid, signal) {
  if (signal === 'SIGKILL') {
    // Postgres's children leave its group, and a survivor would block the next start.
    send(pid, 'SIGSTOP');
    spawnSync('pkill', ['-KILL', '-P', String(pid)]);
  }
  send(-pid, signal);
}

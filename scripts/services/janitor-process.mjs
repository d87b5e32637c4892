// Ends the servers and removes their folder when the wrapper's pipe closes, which even kill -9 brings about.
import { rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { signalServer } from './signals.mjs';

const PATIENCE_MS = 10_000;

/** @param {number} pid */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** @type {Map<number, NodeJS.Signals>} */
const servers = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const { pid, signal } = JSON.parse(line);
  if (signal) servers.set(pid, signal);
  else servers.delete(pid);
}

const deadline = Date.now() + PATIENCE_MS;
await Promise.all(
  [...servers].map(async ([pid, signal]) => {
    signalServer(pid, signal);
    while (isAlive(pid) && Date.now() < deadline) await sleep(25);
    if (isAlive(pid)) signalServer(pid, 'SIGKILL');
  }),
);
await rm(process.argv[2], { recursive: true, force: true, maxRetries: 5 });

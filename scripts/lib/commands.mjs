// The scripts here run before anything is installed, so they use only Node's own modules.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../..');

const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' };

/** Runs a program in the project's folder and says whether it succeeded. */
export function attempt(program, ...args) {
  const { status, signal, error } = spawnSync(program, args, { cwd: root, env, stdio: 'inherit' });
  if (error || signal) console.error(error?.message ?? `${program} was ended by ${signal}.`);
  return status === 0;
}

/** Ends this script if the program fails; the program has said why. */
export function run(program, ...args) {
  if (!attempt(program, ...args)) process.exit(1);
}

/** Through the file that npm names for itself, since on Windows `npm` is not a program. */
export function npmCommand(...args) {
  const path = process.env.npm_execpath;
  return path?.endsWith('npm-cli.js') ? [process.execPath, path, ...args] : ['npm', ...args];
}

export function npm(...args) {
  run(...npmCommand(...args));
}

/** Runs the command of an installed package. */
export function runBin(name, ...args) {
  npm('exec', '--no', '--', name, ...args);
}

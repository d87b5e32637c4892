import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';

/** @param {string} output */
export function lastLines(output) {
  return stripVTControlCharacters(output).trim().split('\n').slice(-25).join('\n');
}

/**
 * Runs a program to its end and gives its standard output. A failure carries the end of what it printed.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptionsWithoutStdio & { input?: string }} [options]
 */
export async function runTool([file, ...args], { input, ...options } = {}) {
  const child = spawn(file, args, options);
  // A program that ends without reading its input is judged by its exit code.
  child.stdin.on('error', () => {}).end(input);
  const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  if (code !== 0) throw new Error(`${basename(file)} failed:\n${lastLines(stdout + stderr)}`);
  return stdout;
}

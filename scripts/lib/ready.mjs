import { npm, run } from './commands.mjs';
import { isBuilt, isInstalled } from './freshness.mjs';

export function ensureInstalled() {
  if (isInstalled()) return;
  console.error('Installing packages…');
  // Every binary that is needed ships inside its package, so no package has to run code or download more.
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}

export function ensureBuilt() {
  if (isBuilt()) return;
  console.error('Building; this takes a minute or two…');
  run(process.execPath, 'scripts/build.mjs');
}

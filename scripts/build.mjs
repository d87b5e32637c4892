// Builds the command, the worker and the web app. `--no-web` leaves out the last, which is the slow one.
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { npm, root, runBin } from './lib/commands.mjs';
import { fingerprintSources, recordBuild } from './lib/freshness.mjs';

const { values: flags } = parseArgs({ options: { 'no-web': { type: 'boolean' } } });
// Taken first, so that a file saved during the build leaves it stale.
const fingerprint = fingerprintSources();

npm('run', '--silent', 'generate');

rmSync(`${root}/dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    main: 'cli/main.ts',
    worker: 'processing/worker.ts',
    thread: 'processing/schedule/tasks.ts',
    'upload-thread': 'processing/uploads/thread.ts',
  },
  // Flat, so that a path relative to `import.meta.url` means the same in every chunk.
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.20',
  packages: 'external',
  loader: { '.yaml': 'text', '.sql': 'text' },
  logLevel: 'warning',
}).catch((error) => {
  // esbuild has printed these.
  if (error.errors) process.exit(1);
  throw error;
});

if (!flags['no-web']) {
  // Turbopack's output leans on symbolic links, which `npm pack` drops.
  runBin('next', 'build', '--webpack');
  recordBuild(fingerprint);
}

// Runs a command beside real, throwaway servers. See docs/testing-services.md.
import { once } from 'node:events';
import { constants } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SERVICES, SERVICES } from './services/catalogue.mjs';
import { runCommand } from './services/command.mjs';
import { notice } from './services/notice.mjs';
import { OPENSEARCH_VERSIONS } from './services/opensearch.mjs';
import { Stack } from './services/stack.mjs';

/** @param {string} list */
function serviceNames(list) {
  const names = list.split(',');
  if (names.every((name) => Object.hasOwn(SERVICES, name))) return names;
  throw new InvalidArgumentError(`Choose from ${Object.keys(SERVICES).join(', ')}.`);
}

const program = new Command('with-services')
  .description('Start real servers on loopback, run a command against them, and stop them.')
  .argument('[command...]', 'without one, the servers stay up until interrupted')
  .option('--only <names>', 'the servers to start, separated by commas', serviceNames, DEFAULT_SERVICES)
  .option('--with <names>', 'further servers to start, such as schema-registry', serviceNames, [])
  .addOption(
    new Option('--opensearch <major>', 'the major version of OpenSearch')
      .choices(Object.keys(OPENSEARCH_VERSIONS))
      .default('3')
      .env('STREAMGAUGE_TEST_OPENSEARCH'),
  )
  .option('--full-jit', 'let Java optimise fully: slower to start, faster under load; use it for benchmarks', false)
  .passThroughOptions()
  .parse();
const options = program.opts();

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort(name));
const { signal } = interruption;
const interrupted = once(signal, 'abort').then(
  () => 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal.reason)],
);

/** @param {Stack} stack */
async function run(stack) {
  const missing = await Promise.race([stack.start([...new Set([...options.only, ...options.with])]), interrupted]);
  if (typeof missing === 'number' || signal.aborted) return interrupted;
  if (missing.length > 0) {
    if (process.env.CI === 'true') {
      notice(`Stopping, because CI needs ${missing.join(' and ')}.`);
      return 1;
    }
    notice(`Tests that need ${missing.join(' or ')} will be skipped.`);
  }
  if (program.args.length > 0) return runCommand(program.args, { ...process.env, ...stack.variables }, signal);

  for (const [name, value] of Object.entries(stack.variables)) {
    console.log(value === undefined ? `unset ${name}` : `export ${name}='${value.replaceAll("'", "'\\''")}'`);
  }
  notice('Press Ctrl-C to stop.');
  return interrupted;
}

const stack = await Stack.create({ opensearch: options.opensearch, fullJit: options.fullJit, signal });
try {
  process.exitCode = await run(stack);
} finally {
  await stack.dispose();
}
// An interrupted start may still be waiting for another run's download.
process.exit();

import { Command, InvalidArgumentError, Option } from 'commander';
import type { ServerOptions } from '@/cli/client';
import { withFileOptions } from '@/cli/file-options';
import type { QueryFlags } from '@/cli/query';
import { printable } from '@/cli/terminal';
import type { WorkerOptions } from '@/cli/worker';
import { isProblem } from '@/lib/problem';
import { version } from '@/package.json';
import type { FileOptions } from '@/processing/files/options';
import { spareMemory } from '@/processing/memory';

spareMemory();

// Each command's code is loaded when it runs, so that none waits for the libraries of another.
const program = new Command('streamgauge')
  .description('Live business monitoring: events in; KPIs, case summaries and dashboards out.')
  .version(version)
  .showHelpAfterError('Add --help for the options and examples.');

program.commandsGroup('Serve:');

program
  .command('start')
  .description('Serve the web app and the API, with a worker')
  .addOption(new Option('--port <number>', 'the port to listen on').env('PORT').default(3000).argParser(parsePort))
  .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
  .addOption(dataOption())
  .option('--demo', 'run the Orders demo (the default for a new data folder, except on Kafka)')
  .option('--no-demo', 'leave the demo out')
  .addHelpText('after', examples('start', 'start --no-demo --port 8080 --data /var/lib/streamgauge'))
  .action(async ({ port, host, data, demo }: { port: number; host: string; data: string; demo?: boolean }) => {
    const { start } = await import('@/cli/start');
    await start({ port, host, data, demo });
  });

program
  .command('worker')
  .summary('Run a worker alone')
  .description('Run a worker alone. Needs KAFKA_BROKERS, OPENSEARCH_URL and DATABASE_URL.')
  .option('--port <number>', 'serve health, ready and metrics on this port', parsePort)
  .option('--host <address>', 'the address to serve them on', '127.0.0.1')
  .addOption(dataOption())
  .action(async (options: WorkerOptions) => {
    const { worker } = await import('@/cli/worker');
    await worker(options);
  });

program
  .command('doctor')
  .summary('Test each connection and say what is wrong')
  .description(
    'Test the data folder, Postgres, OpenSearch, Kafka and each stored connection, and say what to change. ' +
      'Run it with the variables that the server has. It changes nothing.',
  )
  .addOption(dataOption())
  .action(async (options: { data: string }) => {
    const { doctor } = await import('@/cli/doctor');
    await doctor(options);
  });

program.commandsGroup('Talk to a running server:');

serverCommand('apply')
  .summary('Create or update the definitions in a file')
  .description('Create or update the definitions in a file: all of them or none. Others are left alone.')
  .argument('<file>', 'YAML or JSON; - is standard input')
  .addHelpText('after', examples('apply orders.yaml'))
  .action(async (file: string, options: ServerOptions) => {
    const { apply } = await import('@/cli/apply');
    await apply(file, options);
  });

serverCommand('export')
  .description('Print every definition as YAML')
  .addHelpText('after', examples('export > definitions.yaml'))
  .action(async (options: ServerOptions) => {
    const { exportDefinitions } = await import('@/cli/export');
    await exportDefinitions(options);
  });

serverCommand('rebuild')
  .summary("Make an app's state and datasets again from its topic")
  .description("Make an app's state and datasets again from its topic. The old figures show until it has caught up.")
  .argument('<app>', 'its name')
  .option('--discard-history', 'go ahead even if the topic no longer holds all that the figures came from')
  .addHelpText('after', examples('rebuild orders'))
  .action(async (app: string, options: ServerOptions & { discardHistory?: boolean }) => {
    const { rebuild } = await import('@/cli/rebuild');
    await rebuild(app, options);
  });

withFileOptions(serverCommand('import').option('--no-wait', 'return once the events are stored, not processed'))
  .summary('Send a file of events to a topic')
  .description(
    'Send a file of events to a topic. A file that cannot be read sends nothing. ' +
      'Importing the same file again, whole or after a break, adds no event twice.',
  )
  .argument('<topic>', 'made on first use')
  .argument('<file>', 'CSV, JSON or JSON Lines')
  .addHelpText(
    'after',
    examples(
      'import orders orders.csv.gz',
      'import orders umsatz.csv --encoding windows-1252',
      'import orders - --format jsonl < dump',
    ),
  )
  .action(async (topic: string, file: string, options: ServerOptions & FileOptions & { wait: boolean }) => {
    const { importFile } = await import('@/cli/import');
    await importFile(topic, file, options);
  });

serverCommand('query')
  .summary('Ask a dataset for measures or records')
  .description('Ask a dataset for measures or, with none, for its records.')
  .argument('<dataset>', 'its name; or a whole query as JSON, as @FILE, or as - for standard input')
  .optionsGroup('The query:')
  .option('-m, --measure <[name=]aggregate>', 'such as "revenue=SUM(net)"; may be repeated', collect)
  .option('-b, --by <fields>', 'group by these, separated by commas; may be repeated', collect)
  .option('-e, --every <size>', 'group by time: 15m, 1h, 1d, 1w, 1mo')
  .option('--fill', 'also give empty time buckets')
  .option('-w, --where <condition>', 'keep these records')
  .option('--having <condition>', 'keep these groups')
  .option('--from <time>', 'inclusive: 2024-05-17, now-24h, now/d')
  .option('--to <time>', 'exclusive')
  .option('--time <field>', 'what --from, --to and --every go by (default: _time)')
  .option('--time-zone <zone>', 'such as Europe/London')
  .option('--fields <fields>', 'for records: give only these, separated by commas', collect)
  .option('-o, --order-by <order>', 'such as "revenue DESC, region"')
  .option('-n, --limit <rows>', 'the most rows to give', parseCount)
  .addHelpText(
    'after',
    examples(
      `query orders --where "_status = 'timedOut'" --limit 20`,
      `query sales -m "revenue=SUM(net)" --by region --order-by "revenue DESC"`,
      `query sales -m "orders=COUNT(*)" --every 1h --from now-24h`,
      `query '{"dataset": "sales", "measures": {"revenue": "SUM(net)"}}'`,
    ),
  )
  .action(async (subject: string, options: ServerOptions & QueryFlags) => {
    const { query } = await import('@/cli/query');
    await query(subject, options);
  });

program.commandsGroup('Without a server:');

withFileOptions(program.command('run'))
  .summary('Run apps over a file and print their datasets')
  .description(
    "Feed a file to the first app's topic, run all the apps to the end and print every dataset's final rows. " +
      'Rejected events go to standard error. Nothing is stored, and nothing leaves the machine.',
  )
  .argument('<definitions>', 'YAML or JSON')
  .argument('<events>', 'CSV, JSON or JSON Lines')
  .addHelpText('after', examples('run orders.yaml orders.csv', 'run orders.yaml events.jsonl.gz > rows.jsonl'))
  .action(async (definitions: string, events: string, options: FileOptions) => {
    const { run } = await import('@/cli/run');
    await run(definitions, events, options);
  });

program.commandsGroup('Help:').helpCommand('help [command]', 'Show the options and examples of a command');

function serverCommand(name: string): Command {
  return program
    .command(name)
    .addOption(new Option('--url <url>', 'the server').env('STREAMGAUGE_URL').default('http://127.0.0.1:3000'))
    .addOption(new Option('--token <token>', 'an API token; else STREAMGAUGE_ADMIN_TOKEN').env('STREAMGAUGE_TOKEN'));
}

function dataOption(): Option {
  return new Option('--data <folder>', 'where everything is kept').env('STREAMGAUGE_DATA').default('./.streamgauge');
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  streamgauge ${line}`).join('\n')}`;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('A port is a whole number up to 65535.');
}

function parseCount(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number, from 1.');
}

try {
  await program.parseAsync();
} catch (error) {
  // Anything but a Problem is a fault of ours, and its stack belongs in the bug report.
  const message = isProblem(error) ? error.message.split('\n').map(printable).join('\n') : error;
  console.error(message);
  // A command that failed halfway may have left a port or a child process open. Pipes must drain first.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(1)));
}

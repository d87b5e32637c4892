import { type Command, Option } from 'commander';
import type { RecoverOptions } from '@/cli/recover';
import type { WorkerOptions } from '@/cli/worker';
import { dataOption, examples, parsePort } from './options';

export function addServing(program: Command): void {
  program
    .command('start')
    .description('Serve the web app and the API, with a worker')
    .addOption(new Option('--port <number>', 'the port to listen on').env('PORT').default(3000).argParser(parsePort))
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .addOption(dataOption())
    .option('--demo', 'run the demo (the default for a new data folder, except on Kafka)')
    .option('--no-demo', 'leave the demo out')
    .addHelpText('after', examples('start', 'start --no-demo --port 8080 --data /var/lib/streamgauge'))
    .action(async ({ port, host, data, demo }: { port: number; host: string; data: string; demo?: boolean }) => {
      // A mistake in these stops the start, rather than the first person who signs in.
      (await import('@/lib/control/access/provider')).providerInVariables();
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
    .command('recover')
    .summary('Get a locked-out admin back in')
    .description(
      'Print a link that sets a new password for an admin. It needs no token: run it where the server runs, ' +
        'with the same data folder or DATABASE_URL. The server may keep running.',
    )
    .argument('<email>', 'the admin’s address')
    .option('--make-admin', 'if this address is not an admin, or has no account, make it one')
    .addOption(
      new Option('--url <url>', 'where people reach the server')
        .env('STREAMGAUGE_PUBLIC_URL')
        .default('http://127.0.0.1:3000'),
    )
    .addOption(dataOption())
    .addHelpText('after', examples('recover ada@example.com', 'recover bo@example.com --make-admin'))
    .action(async (email: string, options: RecoverOptions) => {
      const { recover } = await import('@/cli/recover');
      await recover(email, options);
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
}

import { Option, type Command } from 'commander';
import type { DetectOptions } from '@/cli/methods/detect';
import type { ExplainOptions } from '@/cli/methods/explain';
import type { ForecastOptions } from '@/cli/methods/forecast';
import { withFileOptions } from '@/cli/file-options';
import type { FileOptions } from '@/processing/files/options';
import { examples, parseCount } from './options';

export function addOffline(program: Command): void {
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

  withFileOptions(
    overTime(program, 'forecast')
      .requiredOption('--value <field>', 'what to forecast')
      .requiredOption('--horizon <steps>', 'how many steps after the last value', parseCount)
      .option('--series <field>', 'forecast each value of this field from its own rows')
      .option('--known <fields>', 'inputs known ahead, with commas between', parseNames)
      .option('--every <step>', 'such as 15m, 1h, 1d or 1mo (default: the usual gap between rows)')
      .addOption(holidaysOption()),
  )
    .summary('Forecast a series in a file')
    .description(
      'Print a forecast with an 80% band for each step ahead. A row that is absent or has no value is unknown, not zero. ' +
        'Rows with no value at the end of a series carry the known inputs.',
    )
    .addHelpText(
      'after',
      examples('forecast hires.csv --time hour --value hires --horizon 24 --known rain,temperature'),
    )
    .action(async (file: string, options: ForecastOptions) =>
      (await import('@/cli/methods/forecast')).forecastFile(file, options),
    );

  withFileOptions(
    overTime(program, 'detect')
      .requiredOption('--value <field>', 'what to watch')
      .addOption(
        new Option('--sensitivity <level>', '5 alerts on the least').choices(['1', '2', '3', '4', '5']).default('3'),
      )
      .addOption(holidaysOption()),
  )
    .summary('Find what is unusual in a series in a file')
    .description('Score each row from the rows before it, and say where an alert would open. Rows go oldest first.')
    .addHelpText('after', examples('detect orders.csv --time hour --value orders --holidays GB'))
    .action(async (file: string, options: DetectOptions) =>
      (await import('@/cli/methods/detect')).detectFile(file, options),
    );

  withFileOptions(
    overTime(program, 'explain')
      .requiredOption('--measure <expression>', 'such as "SUM(errors) / SUM(calls)"')
      .requiredOption('--by <fields>', 'what segments are made of, with commas between', parseNames)
      .requiredOption('--every <size>', 'of a bucket, such as 1m, 1h or 1d')
      .requiredOption('--at <time>', 'a moment in the bucket to explain')
      .addOption(
        new Option('--against <periods>', 'what counts as usual (default: by the size and the data)').choices([
          'recent',
          'days',
          'weeks',
        ]),
      ),
  )
    .summary('Find the segments behind a change in a file')
    .description(
      'Print the segments, up to three fields deep, that account for a bucket’s gap from the usual. Best first.',
    )
    .addHelpText(
      'after',
      examples(
        'explain orders.csv --time at --measure "SUM(net)" --by region,channel --every 1h --at 2026-05-04T09:00Z',
      ),
    )
    .action(async (file: string, options: ExplainOptions) =>
      (await import('@/cli/methods/explain')).explainFile(file, options),
    );
}

function overTime(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<file>', 'CSV, JSON or JSON Lines')
    .requiredOption('--time <field>', 'each row’s time')
    .option('--time-zone <zone>', 'for the calendar, and for times with no offset', 'UTC');
}

function holidaysOption(): Option {
  return new Option('--holidays <place>', 'whose public holidays count, such as US or GB-SCT');
}

function parseNames(names: string): string[] {
  return names
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

import type { Command } from 'commander';
import { withFileOptions } from '@/cli/file-options';
import type { FileOptions } from '@/processing/files/options';
import { examples } from './options';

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
}

import { Command } from 'commander';
import { addOffline } from '@/cli/commands/offline';
import { addServing } from '@/cli/commands/serve';
import { addTalking } from '@/cli/commands/talk';
import { printable } from '@/cli/terminal';
import { isProblem } from '@/lib/problem';
import { version } from '@/package.json';
import { spareMemory } from '@/processing/memory';

spareMemory();

// Each command's code is loaded when it runs, so that none waits for the libraries of another.
const program = new Command('streamgauge')
  .description('Live business monitoring: events in; KPIs, case summaries and dashboards out.')
  .version(version)
  .showHelpAfterError('Add --help for the options and examples.');

addServing(program.commandsGroup('Serve:'));
addTalking(program.commandsGroup('Talk to a running server:'));
addOffline(program.commandsGroup('Without a server:'));
program.commandsGroup('Help:').helpCommand('help [command]', 'Show the options and examples of a command');

try {
  await program.parseAsync();
} catch (error) {
  // Anything but a Problem is a fault of ours, and its stack belongs in the bug report.
  const message = isProblem(error) ? error.message.split('\n').map(printable).join('\n') : error;
  console.error(message);
  // A command that failed halfway may have left a port or a child process open. Pipes must drain first.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(1)));
}

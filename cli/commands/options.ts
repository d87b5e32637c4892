import { type Command, InvalidArgumentError, Option } from 'commander';

export function serverCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .addOption(new Option('--url <url>', 'the server').env('STREAMGAUGE_URL').default('http://127.0.0.1:3000'))
    .addOption(new Option('--token <token>', 'an API token; else STREAMGAUGE_ADMIN_TOKEN').env('STREAMGAUGE_TOKEN'));
}

export function dataOption(): Option {
  return new Option('--data <folder>', 'where everything is kept').env('STREAMGAUGE_DATA').default('./.streamgauge');
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  streamgauge ${line}`).join('\n')}`;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('A port is a whole number up to 65535.');
}

export function parseCount(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number, from 1.');
}

import { Client, type ServerOptions } from '@/cli/client';
import { printText } from '@/cli/output';

export async function exportDefinitions(options: ServerOptions): Promise<void> {
  await printText([await new Client(options).text('GET', 'definitions')]);
}

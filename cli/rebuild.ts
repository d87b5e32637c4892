import { Client, type ServerOptions } from '@/cli/client';
import { printRows } from '@/cli/output';
import type { AppStatus } from '@/lib/link';

export async function rebuild(app: string, options: ServerOptions & { discardHistory?: boolean }): Promise<void> {
  const path = `apps/${encodeURIComponent(app)}/rebuild?discardHistory=${options.discardHistory === true}`;
  const { name, state, lag } = await new Client(options).json<AppStatus>('POST', path);
  await printRows([{ name, state, lag }]);
}

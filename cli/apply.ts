import { Client, type ServerOptions } from '@/cli/client';
import { readDocument } from '@/cli/document';
import { printRows } from '@/cli/output';
import { warn } from '@/cli/terminal';

interface Applied {
  definitions: { kind: string; name: string; version: number; change: string }[];
  warnings?: string[];
}

export interface ApplyOptions extends ServerOptions {
  continue?: boolean;
  discardHistory?: boolean;
}

export async function apply(path: string, options: ApplyOptions): Promise<void> {
  const client = new Client(options);
  // JSON is YAML too.
  const payload = { body: await readDocument(path), type: 'application/yaml' };
  const way = options.continue ? 'continue' : options.discardHistory && 'discardHistory';
  const call = way ? `definitions?edit=${way}` : 'definitions';
  const { definitions, warnings = [] } = await client.json<Applied>('PUT', call, payload);
  for (const warning of warnings) warn(warning);
  await printRows(definitions);
}

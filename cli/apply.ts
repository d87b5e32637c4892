import { Client, type ServerOptions } from '@/cli/client';
import { readDocument } from '@/cli/document';
import { printRows } from '@/cli/output';
import { warn } from '@/cli/terminal';

interface Applied {
  definitions: { kind: string; name: string; version: number; change: string }[];
  warnings?: string[];
}

export async function apply(path: string, options: ServerOptions & { continue?: boolean }): Promise<void> {
  const client = new Client(options);
  // JSON is YAML too.
  const payload = { body: await readDocument(path), type: 'application/yaml' };
  const call = options.continue ? 'definitions?edit=continue' : 'definitions';
  const { definitions, warnings = [] } = await client.json<Applied>('PUT', call, payload);
  for (const warning of warnings) warn(warning);
  await printRows(definitions);
}

import { Client, type ServerOptions } from '@/cli/client';
import { readDocument } from '@/cli/document';
import { printRows } from '@/cli/output';

interface Applied {
  definitions: { kind: string; name: string; version: number; change: string }[];
}

export async function apply(path: string, options: ServerOptions): Promise<void> {
  const client = new Client(options);
  // JSON is YAML too.
  const payload = { body: await readDocument(path), type: 'application/yaml' };
  const { definitions } = await client.json<Applied>('PUT', 'definitions', payload);
  await printRows(definitions);
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Client } from '@opensearch-project/opensearch';
import { describe, expect, test } from 'vitest';
import { cacheFolder } from '../account.mjs';
import { serviceInfo, startService, stopService } from '../index.mjs';
import { runTool } from '../tool.mjs';
import type { ServiceName } from '../types';
import { newTopic, readUpTo, write } from './kafka-client';

/** Stores something, and gives a function that expects it to be there still. */
type Store = (address: string, version: string) => Promise<() => Promise<void>>;

const stores: Record<ServiceName, Store> = {
  async kafka() {
    const topic = await newTopic();
    await write(topic, 'before');
    return async () => {
      await write(topic, 'after');
      expect((await readUpTo(topic, 'after')).map(({ value }) => String(value))).toEqual(['before', 'after']);
    };
  },

  async opensearch(node, version) {
    const client = new Client({ node });
    expect((await client.info()).body.version.number).toContain(version);
    const document = { index: randomUUID(), id: '1' };
    await client.index({ ...document, body: { n: 1 } });
    return async () => expect((await client.get(document)).body._source).toEqual({ n: 1 });
  },

  async postgres(url, version) {
    const sql = (text: string) => runTool([join(cacheFolder, `postgres-${version}/bin/psql`), '-XAtc', text, url]);
    const table = `"${randomUUID()}"`;
    await sql(`CREATE TABLE ${table} AS SELECT current_setting('wal_level')`);
    // A busy backend is the last to notice that its server has gone.
    sql('DO $$ BEGIN FOR i IN 1..2000000000 LOOP END LOOP; END $$').catch(() => {});
    await expect.poll(() => sql("SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'DO %'")).toBe('1\n');
    return async () => expect(await sql(`TABLE ${table}`)).toBe('logical\n');
  },

  async 'schema-registry'(url) {
    const schema = JSON.stringify({ type: 'enum', name: 'Check', symbols: ['A'], doc: randomUUID() });
    const response = await fetch(`${url}/subjects/${randomUUID()}/versions`, {
      method: 'POST',
      headers: { 'content-type': 'application/vnd.schemaregistry.v1+json' },
      body: JSON.stringify({ schema }),
    });
    const { id } = await response.json();
    return async () => expect(await (await fetch(`${url}/schemas/ids/${id}`)).json()).toMatchObject({ schema });
  },
};

for (const name of Object.keys(stores) as ServiceName[]) {
  describe.skipIf(!serviceInfo(name))(name, () => {
    test.each([{ kill: false }, { kill: true }])('keeps its port and data through a stop with %o', async (options) => {
      const { address, version } = serviceInfo(name)!;
      const expectKept = await stores[name](address, version);
      await stopService(name, options);
      const { hostname, port } = new URL(address.includes('//') ? address : `kafka://${address}`);
      await expect(once(connect(Number(port), hostname), 'connect')).rejects.toThrow('ECONNREFUSED');
      await startService(name);
      await expectKept();
    });
  });
}

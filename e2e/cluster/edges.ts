import { once } from 'node:events';
import { mkdir, readFile, readdir, rename, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';

/** Names that differ only in these fall to different workers, so one of each kind is on the worker that fails. */
const SIDES = ['a', 'd'];
const hour = (count) => new Date(Date.UTC(2019, 2, 4, count)).toISOString();

const definitions = (side) => `
{ kind: source, name: drop-${side}, type: files, connection: disk, prefix: in/, topic: drop-${side}, every: 1s, settle: 1s }
---
kind: app
name: hours-${side}
ingress:
  topic: drop-${side}
  time: at
  egresses:
    - dataset: hours-${side}
    - files: { connection: disk, prefix: hours-${side}/, format: jsonl, roll: { events: 7, after: 1s } }
    - webhook: { connection: hook, path: /${side}, history: true, batch: { count: 50, wait: 0s } }
---
kind: forecast
name: next-${side}
dataset: hours-${side}
measure: SUM(n)
horizon: 2
backtest: 0
egresses: [files: { connection: disk, prefix: next-${side}/, format: jsonl, roll: { after: 1s } }]`;

/** Sources, outside egresses and forecasts. Files of hourly totals come in, and each row is to leave once. */
export class Edges {
  private hours = 0;
  private readonly calls = [];
  /** Calls get no answer while this lasts, so that a fault finds them in flight. */
  private gate;
  private readonly receiver = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (body) this.calls.push({ side: request.url.slice(1), id: request.headers['webhook-id'], body });
    await this.gate;
    response.end();
  });

  constructor(private readonly cluster) {}

  async during(fault) {
    const { api, folder } = this.cluster;
    await once(this.receiver.unref().listen(0, '127.0.0.1'), 'listening');
    await mkdir(join(folder, 'in'));
    await this.drop(200);
    let open;
    this.gate = new Promise((resolve) => (open = resolve));
    const connections = [
      JSON.stringify({ kind: 'connection', name: 'disk', type: 'folder', path: folder }),
      `{ kind: connection, name: hook, type: http, url: 'http://127.0.0.1:${this.receiver.address().port}' }`,
    ];
    await api.apply([...connections, ...SIDES.map(definitions)].join('\n---\n'));
    await this.untilIssued();
    await expect.poll(() => new Set(this.calls.map(({ side }) => side)).size).toBe(2);

    let isOver = false;
    const dropping = (async () => {
      for (; !isOver; await sleep(700)) await this.drop(3);
    })();
    await fault().finally(() => (isOver = true));
    open();
    await dropping;
  }

  async expectEachOnce() {
    const { api } = this.cluster;
    await this.untilIssued();
    const all = Array.from({ length: this.hours }, (_, count) => hour(count));
    const poll = (read) => expect.poll(read, { timeout: 60_000 });
    for (const side of SIDES) {
      await poll(() => this.written(`hours-${side}`, 'at')).toEqual(all);
      // A call may be repeated, but only as it was.
      const distinct = () =>
        new Set(this.calls.filter((call) => call.side === side).map((call) => JSON.stringify(call)));
      await poll(() => [...distinct()].flatMap((call) => JSON.parse(call).body.map(({ at }) => at)).sort()).toEqual(
        all,
      );
      const issued = await api.query({ dataset: `next-${side}.forecast`, fields: ['_id'] });
      await poll(() => this.written(`next-${side}`, '_id')).toEqual(issued.map(({ _id }) => _id).sort());
    }
  }

  private async untilIssued() {
    const { api } = this.cluster;
    for (const side of SIDES) {
      const query = JSON.stringify({ dataset: `next-${side}.forecast`, measures: { latest: 'MAX(issued)' } });
      const latest = async () => (await (await api.fetch('POST', '/query', query)).json()).rows?.[0]?.latest;
      await expect.poll(latest, { timeout: 90_000 }).toBe(hour(this.hours));
    }
  }

  private async drop(count) {
    const [draft, name] = ['.draft', `${1e6 + this.hours}.jsonl`].map((each) => join(this.cluster.folder, 'in', each));
    const rows = Array.from({ length: count }, () => JSON.stringify({ n: this.hours % 24, at: hour(this.hours++) }));
    await writeFile(draft, `${rows.join('\n')}\n`);
    await rename(draft, name);
  }

  private async written(prefix, field) {
    const folder = join(this.cluster.folder, prefix);
    const names = (await readdir(folder).catch(() => [])).filter((name) => !name.startsWith('.'));
    const texts = await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')));
    return texts
      .flatMap((text) =>
        text
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)[field]),
      )
      .sort();
  }
}

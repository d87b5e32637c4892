import { randomUUID } from 'node:crypto';
import { describe, expect, onTestFinished, vi } from 'vitest';
import { applyDefinitions, deleteDefinitions } from '@/lib/control/catalogue';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { openParts } from '../parts';
import { startService } from '../service';

export const KAFKA = serviceInfo('kafka')?.address;

export const freshName = (): string => `t${randomUUID().slice(0, 8)}`;

export function describeOnKafka(name, define) {
  if (!KAFKA) console.warn(`Skipping “${name}”: there is no Kafka. Use npm run with-services.`);
  describe.skipIf(!KAFKA)(`${name}, on Kafka`, define);
}

/** A worker in this process, over the control database that `freshControl` has opened. */
export async function startWorker({ dataDir }, env = {}) {
  const prefix = freshName();
  let service;
  async function start(variables) {
    vi.unstubAllEnvs();
    for (const [name, value] of Object.entries({ STREAMGAUGE_PREFIX: prefix, ...variables })) vi.stubEnv(name, value);
    service = await startService(await openParts(dataDir), 'UTC');
  }
  await start(env);
  const stop = async () => {
    await service?.stop();
    service = undefined;
  };
  onTestFinished(() => stop().finally(() => vi.unstubAllEnvs()));

  const worker = {
    prefix,
    stop,
    get calls() {
      return service.calls;
    },
    get live() {
      return service.live;
    },
    async restart(variables = env) {
      await stop();
      await start(variables);
    },
    apply: (yaml) => applyDefinitions(yaml, 'test').then(() => service.calls.definitionsChanged()),
    remove: (name) => deleteDefinitions([{ kind: 'app', name }]).then(() => service.calls.definitionsChanged()),
    send: (topic, events, options = {}) =>
      service.calls.append(
        topic,
        [{ text: events.map((event) => JSON.stringify(event)).join('\n'), count: events.length }],
        options,
      ),
    async caughtUp(...apps) {
      for (const app of apps)
        await expect.poll(() => service.calls.appStatus(app), { interval: 20 }).toMatchObject({ lag: 0 });
      return service.calls.appStatus(apps[0]);
    },
    rows: async (dataset, query = {}) => (await service.calls.query({ dataset, ...query })).rows,
    total: async (dataset, field = 'n') =>
      (await worker.rows(dataset, { measures: { total: `SUM(${field})` } }))[0].total,
  };
  return worker;
}

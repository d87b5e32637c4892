import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { startGateway } from './gateway';
import { block, openSearchPlace, query } from './stores';

/** Two stores on one OpenSearch, once `useTwoMachines` has run: `store` goes through `gateway`, and `other` does not. */
export let place, gateway, store, other;

export const passAll = (_request, pass) => pass();

export function useTwoMachines() {
  beforeAll(async () => {
    [place, gateway] = [await openSearchPlace(), await startGateway()];
    [store, other] = await Promise.all([place.open({ nodes: [gateway.url] }), place.open()]);
  });

  afterEach(() => {
    gateway.handle = passAll;
    vi.useRealTimers();
  });

  afterAll(async () => {
    await Promise.all([store.close(), other.close()]);
    gateway.close();
    await place.clear();
  });
}

export async function published(dataset) {
  const generation = { dataset, run: 'a' };
  await store.create(generation);
  await store.publish(generation);
  return {
    generation,
    alias: `/${place.prefix}.${dataset}`,
    index: `/${place.prefix}._rows.${dataset}@a`,
    write: (sequence, records, removed = [], by = store) =>
      by.write(generation, { writer: 'w', sequence }, block(records, removed)),
    values: async () => (await query(other, dataset)).rows.map(({ v }) => v),
  };
}

export const onBulk = (handle) =>
  (gateway.handle = (request, pass) => (request.url.includes('_bulk') ? handle(request, pass) : pass()));

import { limits } from '@/lib/limits';
import { withStore, type StoreConnection } from './store';

/** Only lists, since a test leaves nothing behind. */
export function testConnection(connection: StoreConnection): Promise<string> {
  return withStore(connection, AbortSignal.timeout(limits.connectorTestMs), async (store) => {
    for await (const { name } of store.list('')) return `${store.address} can be read. It holds files such as ${name}.`;
    return `${store.address} can be read. It holds no files yet.`;
  });
}

import type { ConnectionOf } from '@/lib/definitions/connection';

export type StoreConnection = ConnectionOf<'folder' | 's3' | 'gcs'>;

export interface StoredFile {
  /** From the connection's own folder, with `/` between folders. */
  name: string;
  /** Differs once the content may have. */
  version: string;
  /** Only where a file can be seen half-written: when it last changed. */
  changedAt?: number;
}

/** A folder or a bucket. Failures have messages for users. The signal that it was opened with ends all that it does. */
export interface FileStore {
  /** Such as `s3://acme/exports/`. */
  address: string;
  /** In no promised order. */
  list(prefix: string): AsyncIterable<StoredFile>;
  /** Fails, at the end if not before, unless the file is still that version. */
  read(file: StoredFile): AsyncIterable<Uint8Array>;
  /** Appears whole or not at all. Writing a name again, with the same content, leaves one file. */
  write(name: string, content: Buffer, type: string): Promise<void>;
  close(): void;
}

const STORES = {
  folder: () => import('../folder/connection'),
  s3: () => import('../s3/connection'),
  gcs: () => import('../gcs/connection'),
};

/** Secrets are read each time, so a changed one needs no restart. */
export async function withStore<Result>(
  connection: StoreConnection,
  signal: AbortSignal,
  work: (store: FileStore) => Promise<Result>,
): Promise<Result> {
  const store = await (await STORES[connection.type]()).openStore(connection as never, signal);
  try {
    return await work(store);
  } finally {
    store.close();
  }
}

export const asFolder = (folder = ''): string => folder.replace(/[^/]$/, '$&/');

export const CHANGED = 'It changed while it was being read.';

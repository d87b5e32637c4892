import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { withStore, type FileStore, type StoreConnection } from '../store';

export const [S3, GCS] = [serviceInfo('s3'), serviceInfo('gcs')];

/** For the process that uses these buckets' connections. */
export const BUCKET_VARIABLES = { BUCKET_KEY: S3?.key?.secretAccessKey ?? '' };

const fresh = () => ({ kind: 'connection', name: 'bucket', bucket: `test-${randomUUID()}` }) as const;

export async function freshS3Bucket(): Promise<StoreConnection> {
  const [named, key, at] = [fresh(), S3!.key!, { endpoint: S3!.address, region: 'us-east-1' }];
  const client = new S3Client({ ...at, forcePathStyle: true, credentials: { ...key }, defaultsMode: 'standard' });
  await client.send(new CreateBucketCommand({ Bucket: named.bucket })).finally(() => client.destroy());
  const credentials = { use: 'key', accessKeyId: key.accessKeyId, secretAccessKey: { env: 'BUCKET_KEY' } } as const;
  return { ...named, ...at, type: 's3', credentials };
}

export async function freshGcsBucket(): Promise<StoreConnection> {
  const [named, endpoint] = [fresh(), GCS!.address];
  await fetch(`${endpoint}/storage/v1/b`, { method: 'POST', body: JSON.stringify({ name: named.bucket }) });
  return { ...named, type: 'gcs', endpoint, credentials: { use: 'none' } };
}

export const using = <Result>(connection: StoreConnection, work: (store: FileStore) => Promise<Result>) =>
  withStore(connection, new AbortController().signal, work);

export const put = (connection: StoreConnection, name: string, content: string) =>
  using(connection, (store) => store.write(name, Buffer.from(content), 'application/octet-stream'));

/** By name, in order. */
export function contentsOf(connection: StoreConnection, prefix = ''): Promise<Record<string, Buffer>> {
  return using(connection, async (store) => {
    const files: [string, Buffer][] = [];
    for await (const file of store.list(prefix)) files.push([file.name, await buffer(store.read(file))]);
    return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

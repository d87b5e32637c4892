import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { withStore } from '../store';

export const [S3, GCS] = [serviceInfo('s3'), serviceInfo('gcs')];

/** For the process that uses these buckets' connections. */
export const BUCKET_VARIABLES = { BUCKET_KEY: S3?.key.secretAccessKey ?? '' };

const freshName = () => `test-${randomUUID()}`;

export async function freshS3Bucket() {
  const [bucket, endpoint, region] = [freshName(), S3.address, 'us-east-1'];
  const client = new S3Client({
    endpoint,
    region,
    forcePathStyle: true,
    credentials: { ...S3.key },
    defaultsMode: 'standard',
  });
  await client.send(new CreateBucketCommand({ Bucket: bucket })).finally(() => client.destroy());
  const credentials = { use: 'key', accessKeyId: S3.key.accessKeyId, secretAccessKey: { env: 'BUCKET_KEY' } };
  return { type: 's3', bucket, endpoint, region, credentials };
}

export async function freshGcsBucket() {
  const bucket = freshName();
  await fetch(`${GCS.address}/storage/v1/b`, { method: 'POST', body: JSON.stringify({ name: bucket }) });
  return { type: 'gcs', bucket, endpoint: GCS.address, credentials: { use: 'none' } };
}

export const using = (connection, work) => withStore(connection, new AbortController().signal, work);

export const put = (connection, name, content) =>
  using(connection, (store) => store.write(name, Buffer.from(content), 'application/octet-stream'));

/** By name, in order. */
export function contentsOf(connection, prefix = '') {
  return using(connection, async (store) => {
    const files = [];
    for await (const file of store.list(prefix)) files.push([file.name, await buffer(store.read(file))]);
    return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

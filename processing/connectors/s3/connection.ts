import { addAbortSignal, type Readable } from 'node:stream';
import {
  GetObjectCommand,
  PutObjectCommand,
  S3Client,
  paginateListObjectsV2,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import type { S3Connection } from '@/lib/connectors/s3';
import { reveal } from '@/lib/control/secrets';
import { limits } from '@/lib/limits';
import { bucketFailure } from '../files/bucket-failure';
import { asFolder, type FileStore } from '../files/store';

export { testConnection } from '../files/test-store';

async function signIn({ credentials: given }: S3Connection): Promise<S3ClientConfig> {
  if (given.use === 'machine') return {};
  // With no credentials at all, the SDK would go looking for some.
  if (given.use === 'none')
    return { credentials: { accessKeyId: '', secretAccessKey: '' }, signer: { sign: async (request) => request } };
  const sessionToken = given.sessionToken && (await reveal(given.sessionToken));
  const secretAccessKey = await reveal(given.secretAccessKey);
  return { credentials: { accessKeyId: given.accessKeyId, secretAccessKey, sessionToken } };
}

export async function openStore(connection: S3Connection, abortSignal: AbortSignal): Promise<FileStore> {
  const { bucket: Bucket, region, endpoint } = connection;
  const folder = asFolder(connection.folder);
  const address = `s3://${Bucket}/${folder}`;
  const client = new S3Client({
    ...{ region, endpoint, forcePathStyle: endpoint !== undefined, ...(await signIn(connection)) },
    // The machine's AWS settings could otherwise name another host, or have the SDK ask a metadata server.
    ...{ ignoreConfiguredEndpointUrls: true, defaultsMode: 'standard' },
    // Other servers, Google's among them, refuse the checksums that the SDK adds by default.
    ...{ requestChecksumCalculation: 'WHEN_REQUIRED', responseChecksumValidation: 'WHEN_REQUIRED' },
    requestHandler: { connectionTimeout: limits.connectorTestMs, socketTimeout: limits.bucketSilenceMs },
  } as S3ClientConfig);
  const fail = (error: unknown): never => {
    const status = (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode;
    throw bucketFailure(address, status, error);
  };

  return {
    address,
    async *list(prefix) {
      try {
        for await (const page of paginateListObjectsV2(
          { client },
          { Bucket, Prefix: folder + prefix },
          { abortSignal },
        ))
          for (const { Key = '', ETag = '' } of page.Contents ?? [])
            if (!Key.endsWith('/')) yield { name: Key.slice(folder.length), version: ETag };
      } catch (error) {
        fail(error);
      }
    },
    async *read({ name, version }) {
      const get = new GetObjectCommand({ Bucket, Key: folder + name, IfMatch: version });
      const { Body } = await client.send(get, { abortSignal }).catch(fail);
      yield* addAbortSignal(abortSignal, Body as Readable);
    },
    async write(name, Body, ContentType) {
      const put = new PutObjectCommand({ Bucket, Key: folder + name, Body, ContentType });
      await client.send(put, { abortSignal }).catch(fail);
    },
    close: () => client.destroy(),
  };
}

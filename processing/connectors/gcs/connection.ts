import { addAbortListener } from 'node:events';
import { addAbortSignal } from 'node:stream';
import { Storage, type GetFilesOptions, type GetFilesResponse, type StorageOptions } from '@google-cloud/storage';
import { z } from 'zod';
import type { GcsConnection } from '@/lib/connectors/gcs';
import { reveal } from '@/lib/control/secrets';
import { limits } from '@/lib/limits';
import { bucketFailure } from '../files/bucket-failure';
import { asFolder, type FileStore } from '../files/store';

export { testConnection } from '../files/test-store';

/** Nothing else in a key file is passed on: other kinds of it can name files to read and addresses to call. */
const serviceAccount = z.object({ client_email: z.string().min(1), private_key: z.string().min(1) });

async function signIn({ credentials: given }: GcsConnection): Promise<StorageOptions> {
  if (given.use === 'machine') return { useAuthWithCustomEndpoint: true };
  // A bucket needs no project, but without one the client asks the machine for it.
  const projectId = 'unused';
  if (given.use === 'none') return { projectId };
  const text = await reveal(given.key);
  try {
    return { projectId, credentials: serviceAccount.parse(JSON.parse(text)), useAuthWithCustomEndpoint: true };
  } catch {
    throw new Error('The key is not a service account’s JSON key file, with client_email and private_key.');
  }
}

export async function openStore(connection: GcsConnection, signal: AbortSignal): Promise<FileStore> {
  const folder = asFolder(connection.folder);
  const address = `gs://${connection.bucket}/${folder}`;
  if (process.env.STORAGE_EMULATOR_HOST !== undefined)
    throw new Error('Unset STORAGE_EMULATOR_HOST, which would send every connection there, and use endpoint instead.');
  // At its own address the client signs in whatever it is told.
  if (connection.credentials.use === 'none' && /googleapis\.com/i.test(connection.endpoint ?? ''))
    throw new Error('Google’s own address needs credentials.');
  const bucket = new Storage({
    ...(await signIn(connection)),
    apiEndpoint: connection.endpoint,
    timeout: limits.bucketSilenceMs,
    // Whoever calls tries again, and meanwhile shows what is wrong.
    retryOptions: { autoRetry: false },
  }).bucket(connection.bucket);

  const statusOf = (error: unknown): number | undefined => Number((error as { code?: unknown }).code) || undefined;
  const fail = (error: unknown): never => {
    throw bucketFailure(address, statusOf(error), error);
  };
  /** The client takes no signal. */
  const untilStopped = <Result>(call: Promise<Result>): Promise<Result> =>
    new Promise((resolve, reject) => {
      const listening = addAbortListener(signal, () => reject(signal.reason as Error));
      call.then(resolve, reject).finally(() => listening[Symbol.dispose]());
    });

  return {
    address,
    async *list(prefix) {
      for (let page: GetFilesOptions | null = { prefix: folder + prefix, autoPaginate: false }; page;) {
        const [files, next]: GetFilesResponse = await untilStopped(bucket.getFiles(page)).catch(fail);
        for (const { name, metadata } of files)
          if (!name.endsWith('/')) yield { name: name.slice(folder.length), version: String(metadata.generation) };
        page = next;
      }
    },
    async *read({ name, version }) {
      try {
        yield* addAbortSignal(signal, bucket.file(folder + name, { generation: version }).createReadStream());
      } catch (error) {
        fail(error);
      }
    },
    async write(name, content, contentType) {
      // Only if it is not there yet, so that a repeat needs no right to delete.
      const options = { contentType, resumable: false, preconditionOpts: { ifGenerationMatch: 0 } };
      await untilStopped(bucket.file(folder + name).save(content, options)).catch(
        (error: unknown) => statusOf(error) === 412 || fail(error),
      );
    },
    close() {},
  };
}

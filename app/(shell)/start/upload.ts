import pRetry from 'p-retry';
import { callApi } from '@/app/_api/call';
import type { JobState, UploadJobs } from '@/lib/calls/imports';
import { limits } from '@/lib/limits';
import { isProblem, Problem } from '@/lib/problem';

const POLL_MS = 150;
const RETRIES = 4;

export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** Calls /api/v1. Every call here can be made twice, so a connection that drops for a moment does no harm. */
export function call<Reply>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Reply> {
  async function attempt(): Promise<Reply> {
    const { reply, problem } = await callApi<Reply>(method, path, body, signal);
    if (!problem) return reply;
    const aside = problem.status === 503 && body instanceof Blob ? ' Or the file can no longer be read.' : '';
    throw new Problem(problem.status, problem.detail + aside);
  }
  return pRetry(attempt, {
    retries: RETRIES,
    minTimeout: 500,
    signal,
    shouldRetry: ({ error }) => isProblem(error) && error.details.status === 503,
  });
}

/** A file on the server. It is deleted, and all waiting for it ends, once `signal` aborts. */
export class Upload {
  private constructor(
    private readonly path: string,
    readonly signal: AbortSignal,
  ) {}

  static async begin(name: string, signal: AbortSignal): Promise<Upload> {
    const { id } = await call<{ id: string }>('POST', '/uploads', { name }, signal);
    const path = `/uploads/${id}`;
    // If this is lost, the server deletes it later by itself.
    signal.addEventListener(
      'abort',
      () => void fetch(`/api/v1${path}`, { method: 'DELETE', keepalive: true }).catch(() => {}),
    );
    return new Upload(path, signal);
  }

  /** In parts, since proxies limit how large and how slow one request may be. */
  async send(file: Blob, onProgress: (share: number) => void): Promise<void> {
    for (let offset = 0; offset < file.size; offset += limits.importPartBytes) {
      onProgress(offset / file.size);
      await call(
        'PUT',
        `${this.path}?offset=${offset}`,
        file.slice(offset, offset + limits.importPartBytes),
        this.signal,
      );
    }
  }

  async run<Name extends keyof UploadJobs>(
    name: Name,
    given: UploadJobs[Name]['given'],
    onProgress: (share: number) => void = () => {},
  ): Promise<UploadJobs[Name]['result']> {
    type State = JobState<UploadJobs[Name]['result']>;
    let state = await call<State>('PUT', `${this.path}/job`, { name, given }, this.signal);
    while ('share' in state) {
      onProgress(state.share);
      await pause();
      state = await call<State>('GET', `${this.path}/job`, undefined, this.signal);
    }
    return state.result;
  }
}

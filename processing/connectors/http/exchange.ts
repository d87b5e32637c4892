import { limits } from '@/lib/limits';
import { Refused } from '../connector';
import { CallFailed, causeOf } from './failure';

export interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
}

interface Exchange extends Pick<RequestInit, 'method' | 'headers' | 'body'> {
  /** How messages name the other side. */
  label: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** One request and its whole reply, bounded in time and size. It follows no redirect. */
export async function exchange(url: URL | string, { label, timeoutMs, signal, ...request }: Exchange): Promise<Reply> {
  signal?.throwIfAborted();
  // `AbortSignal.any` would leave something on the long-lived signal for every call.
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    const { status, headers, body } = await fetch(url, { ...request, redirect: 'manual', signal: controller.signal });
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
      size += piece.length;
      if (size > limits.httpReplyBytesMax)
        throw new Refused(`${label} sent more than ${limits.httpReplyBytesMax / 2 ** 20} MB. Ask for less at a time.`);
      pieces.push(piece);
    }
    return { status, headers, body: Buffer.concat(pieces) };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Refused) throw error;
    if (controller.signal.aborted) throw new CallFailed(`${label} did not answer in ${timeoutMs / 1000} s.`);
    throw new CallFailed(`${label} cannot be reached: ${causeOf(error)}.`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

export const isGood = ({ status }: Reply): boolean => status >= 200 && status < 300;

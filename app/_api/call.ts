import type { ProblemDetails } from '@/lib/problem';

export type Called<Reply> = { reply: Reply; problem?: never } | { reply?: never; problem: ProblemDetails };

export const NOT_ANSWERING = 'The server is not answering.';

/** Calls /api/v1 from a page, as whoever is signed in. A `Blob` is sent as it is, and any other body as JSON. */
export async function callApi<Reply>(
  method: string,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Called<Reply>> {
  try {
    const sent = body instanceof Blob ? body : body && JSON.stringify(body);
    const response = await fetch(`/api/v1${path}`, { method, body: sent, signal });
    const content: unknown = await response.json();
    return response.ok ? { reply: content as Reply } : { problem: content as ProblemDetails };
  } catch {
    return { problem: { status: 503, title: 'Service Unavailable', detail: NOT_ANSWERING } };
  }
}

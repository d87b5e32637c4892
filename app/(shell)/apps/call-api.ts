import type { ProblemDetails } from '@/lib/problem';

export type Called<Reply> = { reply: Reply; problem?: never } | { reply?: never; problem: ProblemDetails };

/** Calls /api/v1 as whoever is signed in. */
export async function callApi<Reply>(method: string, path: string): Promise<Called<Reply>> {
  try {
    const response = await fetch(`/api/v1${path}`, { method });
    const body: unknown = await response.json();
    return response.ok ? { reply: body as Reply } : { problem: body as ProblemDetails };
  } catch {
    return { problem: { status: 503, title: 'Service Unavailable', detail: 'The server is not answering.' } };
  }
}

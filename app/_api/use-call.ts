import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import type { ProblemDetails } from '@/lib/problem';

export interface Calling<Reply> {
  /** `done` is called only on success. The page is refreshed either way, which also finds a sign-in that has ended. */
  call(method: string, path: string, body?: object, done?: (reply: Reply) => void): void;
  pending: boolean;
  failure?: string;
}

/** Lets a page change something through the API, just as a script would. */
export function useCall<Reply = unknown>(): Calling<Reply> {
  const router = useRouter();
  const [pending, start] = useTransition();
  const [failure, setFailure] = useState<string>();

  const call: Calling<Reply>['call'] = (method, path, body, done) =>
    start(async () => {
      try {
        const reply = await fetch(`/api/v1${path}`, { method, body: body && JSON.stringify(body) });
        const content: unknown = await reply.json();
        setFailure(reply.ok ? undefined : (content as ProblemDetails).detail);
        if (reply.ok) done?.(content as Reply);
        router.refresh();
      } catch {
        setFailure('The server is not answering. Try again.');
      }
    });
  return { call, pending, failure };
}

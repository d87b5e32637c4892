import { useRouter } from 'next/navigation';
import { callApi } from '@/app/_api/call';
import { type Attempt, useAttempt } from '@/app/_ui/use-attempt';

export interface Calling<Reply> extends Omit<Attempt, 'run'> {
  /** `done` is called only on success. The page is refreshed after any answer, which also finds a sign-in that has ended. */
  call(method: string, path: string, body?: object, done?: (reply: Reply) => void): void;
}

/** Lets a page change something through the API, just as a script would. */
export function useCall<Reply = unknown>(): Calling<Reply> {
  const router = useRouter();
  const { run, ...state } = useAttempt();
  const call: Calling<Reply>['call'] = (method, path, body, done) =>
    run(async () => {
      const { reply, problem } = await callApi<Reply>(method, path, body);
      if (!problem) done?.(reply);
      if (problem?.status !== 503) router.refresh();
      return problem?.detail;
    });
  return { call, ...state };
}

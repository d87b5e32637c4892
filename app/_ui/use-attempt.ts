import { unstable_rethrow as rethrow } from 'next/navigation';
import { useState, useTransition } from 'react';
import { NOT_ANSWERING } from '@/app/_api/call';

/** Gives what went wrong, if anything. */
export type Act = () => Promise<string | undefined | void> | void;

export interface Attempt {
  /** `done` is called only on success. */
  run(act: Act, done?: () => void): void;
  pending: boolean;
  failure?: string;
}

/** The state of something that a person has asked the server to do. */
export function useAttempt(): Attempt {
  const [pending, start] = useTransition();
  const [failure, setFailure] = useState<string>();
  const run: Attempt['run'] = (act, done) =>
    start(async () => {
      const failed = await Promise.resolve(act()).catch((error: unknown) => {
        rethrow(error);
        return NOT_ANSWERING;
      });
      setFailure(failed || undefined);
      if (!failed) done?.();
    });
  return { run, pending, failure };
}

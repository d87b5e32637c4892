import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { type Consent, type Saved, saveSource } from '@/app/(shell)/_editor/actions';
import { pageAfter } from '@/app/(shell)/_editor/links';
import type { Submission } from '@/app/(shell)/_editor/submission';

export const NO_ANSWER = 'The server is not answering. Your changes are still here.';

export interface Save {
  isPending: boolean;
  /** The last attempt, if it stopped short. */
  halted?: { submission: Submission; reply: Exclude<Saved, { name: string }> };
  /** Leaves the editor if it succeeds. */
  attempt(submission: Submission, consent?: Consent): void;
  dismiss(): void;
}

export function useSave(): Save {
  const router = useRouter();
  const [isPending, start] = useTransition();
  const [halted, setHalted] = useState<Save['halted']>();

  return {
    isPending,
    halted,
    attempt: (submission, consent = {}) =>
      start(async () => {
        const reply = await saveSource(submission, consent).catch(() => ({
          problem: { status: 503, title: '', detail: NO_ANSWER },
        }));
        if ('name' in reply) start(() => router.replace(pageAfter(submission.kind, reply.name)));
        else setHalted({ submission, reply });
      }),
    dismiss: () => setHalted(undefined),
  };
}

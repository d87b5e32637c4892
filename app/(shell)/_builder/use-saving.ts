import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { saveDashboard } from '@/app/(shell)/_builder/actions';
import type { Conflict } from '@/app/(shell)/_builder/dialogs';
import type { Editable, Origin, Written } from '@/lib/control/editing';
import type { Issue } from '@/lib/problem';

export interface Saving {
  pending: boolean;
  conflict?: Conflict<Editable>;
  /** Why the last attempt failed, other than by a conflict. */
  failure?: { detail: string; issues: Issue[] };
  /** Opens the dashboard if it succeeds. */
  save(value: Written, origin: Origin | undefined): void;
  dismiss(): void;
}

export function useSaving(): Saving {
  const router = useRouter();
  const [pending, start] = useTransition();
  const [outcome, setOutcome] = useState<Pick<Saving, 'conflict' | 'failure'>>({});

  async function attempt(value: Written, origin: Origin | undefined): Promise<void> {
    const saved = await saveDashboard(value, origin).catch(() => undefined);
    if (!saved)
      return setOutcome({
        failure: { detail: 'The server is not answering. Your changes are still here.', issues: [] },
      });
    if ('name' in saved) return start(() => router.replace(`/dashboards/${saved.name}`));
    const { status, detail, errors } = saved.problem;
    setOutcome(
      status === 409 && !errors
        ? { conflict: { detail, theirs: saved.theirs } }
        : { failure: { detail, issues: errors ?? [] } },
    );
  }

  return {
    ...outcome,
    pending,
    save(value, origin) {
      setOutcome({});
      start(() => attempt(value, origin));
    },
    dismiss: () => setOutcome({}),
  };
}

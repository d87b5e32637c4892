'use client';

import { useRouter } from 'next/navigation';
import { useState, useTransition, type ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import type { ProblemDetails } from '@/lib/problem';

/** A rebuild that would lose history is refused first, and only then offered. */
export function Rebuild({ app }: { app: string }): ReactNode {
  const router = useRouter();
  const [refusal, setRefusal] = useState<ProblemDetails>();
  const [isPending, startTransition] = useTransition();
  const discards = refusal?.status === 409;

  const rebuild = (): void =>
    startTransition(async () => {
      const reply = await fetch(`/api/v1/apps/${encodeURIComponent(app)}/rebuild?discardHistory=${discards}`, {
        method: 'POST',
      });
      setRefusal(reply.ok ? undefined : ((await reply.json()) as ProblemDetails));
      router.refresh();
    });

  return (
    <div className="mt-4 grid justify-items-start gap-3">
      {refusal && <Notice tone="bad">{refusal.detail}</Notice>}
      <Button variant={discards ? 'danger' : 'secondary'} disabled={isPending} onClick={rebuild}>
        {discards ? 'Rebuild, and lose that history' : 'Rebuild from the topic'}
      </Button>
    </div>
  );
}

'use client';

import { Newspaper } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';
import { briefDashboard } from '@/app/(shell)/briefings/actions';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Notice } from '@/app/_ui/notice';

export function MakeBriefing({ dashboard }: { dashboard: string }): ReactNode {
  const router = useRouter();
  const [isBusy, start] = useTransition();
  const [failure, setFailure] = useState<string>();
  async function make(): Promise<void> {
    const made = await briefDashboard(dashboard).catch(() => ({ failure: 'The server did not answer.' }));
    if ('name' in made) router.push(`/briefings/${made.name}`);
    else setFailure(made.failure);
  }
  return (
    <>
      <Button
        variant="secondary"
        size="sm"
        title="Have each day’s figures put into words"
        disabled={isBusy}
        onClick={() => start(make)}
      >
        <Newspaper />
        Brief me
      </Button>
      {failure && (
        <Dialog title="No briefing was made" description="Nothing has changed." onClose={() => setFailure(undefined)}>
          <Notice tone="bad">{failure}</Notice>
        </Dialog>
      )}
    </>
  );
}

'use client';

import { Pause, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useTransition } from 'react';
import { Button } from '@/app/_ui/button';

interface PauseButtonProps {
  name: string;
  isPaused: boolean;
  pause(name: string, paused: boolean): Promise<void>;
  /** Default: the page is rendered again. */
  onDone?(): void;
}

export function PauseButton({ name, isPaused, pause, onDone }: PauseButtonProps): ReactNode {
  const router = useRouter();
  const [isPending, start] = useTransition();
  const verb = isPaused ? 'Resume' : 'Pause';
  return (
    <Button
      variant="secondary"
      size="sm"
      aria-label={`${verb} ${name}`}
      disabled={isPending}
      onClick={() => start(() => pause(name, !isPaused).then(onDone ?? router.refresh))}
    >
      {isPaused ? <Play /> : <Pause />}
      {verb}
    </Button>
  );
}

import { type ReactNode, useEffect, useState } from 'react';
import { callApi } from '@/app/_api/call';
import { CallForm } from '@/app/_ui/call-form';
import { useCall } from '@/app/_api/use-call';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Notice } from '@/app/_ui/notice';
import type { Unwritten } from '@/lib/calls/ai';
import { counted } from '@/lib/counted';

const LOOK_MS = 3000;

/** Shows nothing unless rules have stood in for the app's model. */
export function UnwrittenOffer({ app }: { app: string }): ReactNode {
  const path = `/apps/${app}/unwritten`;
  const [now, setNow] = useState<Unwritten>();
  const [isAsking, setAsking] = useState(false);
  const [agreed, setAgreed] = useState<number>();
  const calling = useCall<Unwritten>();
  useEffect(() => {
    const look = (): void => void callApi<Unwritten>('GET', path).then(({ reply }) => reply && setNow(reply));
    const timer = setInterval(look, LOOK_MS);
    look();
    return () => clearInterval(timer);
  }, [path]);

  if (!now?.rows) return null;
  const rows = counted(now.rows, 'row');
  const close = (): void => setAsking(false);
  function agree(): void {
    calling.call('POST', path, undefined, (reply) => {
      setAgreed(reply.rows);
      close();
    });
  }
  return (
    <Notice tone="accent">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        {agreed === undefined
          ? `Rules stood in for the model in ${rows}: older history, or times when it could not be asked.`
          : `The model is being asked: ${rows} to go. It stops at the day’s cap, or if the model fails.`}
        <Button variant="secondary" size="sm" onClick={() => setAsking(true)}>
          Ask the model…
        </Button>
      </div>
      {isAsking && (
        <Dialog
          title={`Ask the model about ${rows}?`}
          description={`Each takes one call for each AI step, or two if the first answer fails the check. Today’s cap leaves ${counted(now.callsLeft, 'call')}. What has gone to topics is not sent again.`}
          onClose={close}
        >
          <CallForm calling={calling} submit={`Write ${rows}`} onSubmit={agree} onCancel={close} />
        </Dialog>
      )}
    </Notice>
  );
}

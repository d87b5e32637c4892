'use client';

import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState, useTransition } from 'react';
import { RecordView } from '@/app/(shell)/_editor/records';
import type { Draft } from '@/app/(shell)/_editor/use-draft';
import { NO_ANSWER } from '@/app/(shell)/_editor/use-save';
import { testDraft, type Trial } from '@/app/(shell)/settings/_kinds/actions';
import { Button } from '@/app/_ui/button';
import { cardClass } from '@/app/_ui/card';
import { Notice } from '@/app/_ui/notice';

const WHAT_IT_DOES: Record<string, string> = {
  connection: 'Connects and signs in with what is in the form. Nothing is saved.',
  source: 'Reads a few events with what is in the form. Nothing is saved or sent to the topic.',
  dataset: 'Works out the measures in the form over the whole dataset. Nothing is saved.',
};

export function TestPanel({ draft }: { draft: Draft }): ReactNode {
  const [last, setLast] = useState<{ text: string; trial: Trial }>();
  const [isPending, start] = useTransition();

  function test(): void {
    const submission = draft.submit();
    start(async () =>
      setLast({ text: submission.text, trial: await testDraft(submission).catch(() => ({ failure: NO_ANSWER })) }),
    );
  }

  const trial = isPending ? undefined : last?.trial;
  return (
    <section aria-label="Test" className={`${cardClass} grid grid-cols-1 gap-3 p-5`}>
      <header className="flex items-start gap-4">
        <div className="mr-auto">
          <h2 className="font-semibold">Try it first</h2>
          <p className="text-muted text-[13px]">{WHAT_IT_DOES[draft.kit.kind]}</p>
        </div>
        <Button variant="secondary" size="sm" disabled={isPending} onClick={test}>
          <FlaskConical />
          {isPending ? 'Testing…' : 'Test'}
        </Button>
      </header>
      {trial && 'failure' in trial && <Notice tone="bad">{trial.failure}</Notice>}
      {trial && 'found' in trial && (
        <>
          <Notice tone="good">{trial.found}</Notice>
          {trial.warnings?.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          <div
            role="group"
            aria-label="What it gave"
            tabIndex={0}
            className="grid max-h-[45dvh] grid-cols-1 gap-2 overflow-y-auto empty:hidden"
          >
            {trial.samples?.map((sample, index) => (
              <RecordView key={index} record={sample} />
            ))}
          </div>
        </>
      )}
      {trial && last?.text !== draft.text && (
        <p className="text-faint text-xs">The form has changed since this test.</p>
      )}
    </section>
  );
}

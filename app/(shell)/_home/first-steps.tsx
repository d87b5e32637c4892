'use client';

import { ArrowRight, Check, FileUp, KeyRound } from 'lucide-react';
import { type ReactNode, useActionState } from 'react';
import { applyStarter } from '@/app/(shell)/_home/actions';
import { STARTER_DEFINITIONS, STARTER_NAME, starterCommand } from '@/app/(shell)/_home/starter';
import { createToken } from '@/app/_api/actions';
import { Button, ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { CodeBlock } from '@/app/_ui/code-block';
import { Notice } from '@/app/_ui/notice';

export function FirstSteps({ url, applied }: { url: string; applied: boolean }): ReactNode {
  const [failure, apply, applying] = useActionState(applyStarter, undefined);
  const [token, create, creating] = useActionState<string | undefined>(() => createToken('First events'), undefined);

  return (
    <section>
      <Card className="mb-12 flex flex-wrap items-center gap-x-5 gap-y-4 p-4 sm:p-6">
        <span className="bg-accent-soft text-accent-ink grid size-11 shrink-0 place-items-center rounded-xl">
          <FileUp className="size-5" />
        </span>
        <div className="min-w-56 flex-1">
          <h2 className="text-base font-semibold">Have a spreadsheet or an export?</h2>
          <p className="text-muted mt-0.5">Drop it in, check what was found, and get a dashboard. Nothing to write.</p>
        </div>
        <ButtonLink href="/start">
          Start from data
          <ArrowRight />
        </ButtonLink>
      </Card>
      <h2 className="text-base font-semibold">Send your own events</h2>
      <p className="text-muted mt-1 mb-4">Three steps, about a minute. Any JSON will do.</p>
      <Card>
        <ol className="divide-y">
          <Step
            number={1}
            done={applied}
            title="Describe what to measure"
            text="The app stores each event in a dataset, and the dashboard charts it. You can change both later."
            aside={<CodeBlock label={`${STARTER_NAME}.yaml`} code={STARTER_DEFINITIONS} />}
          >
            <form action={apply}>
              <Button variant={applied ? 'secondary' : 'primary'} size="sm" disabled={applied || applying}>
                {applied ? 'Applied' : 'Apply these definitions'}
              </Button>
            </form>
            {failure && <Notice tone="bad">{failure}</Notice>}
          </Step>
          <Step
            number={2}
            done={token !== undefined}
            title="Send an event"
            text={
              token
                ? 'The command now holds your token, which is shown only this once. Copy it into a terminal.'
                : 'Create a token to complete the command, then copy it into a terminal.'
            }
            aside={<CodeBlock label="Terminal" code={starterCommand(url, token ?? 'YOUR_TOKEN')} wrap />}
          >
            {!token && (
              <form action={create}>
                <Button variant={applied ? 'primary' : 'secondary'} size="sm" disabled={creating}>
                  <KeyRound />
                  Create a token
                </Button>
              </form>
            )}
          </Step>
          <Step
            number={3}
            title="Watch it arrive"
            text="Send it again with other values: the tiles follow with no reload."
          >
            {applied ? (
              <ButtonLink
                href={`/dashboards/${STARTER_NAME}`}
                target="_blank"
                variant={token ? 'primary' : 'secondary'}
                size="sm"
              >
                Open your dashboard
                <ArrowRight />
              </ButtonLink>
            ) : (
              <Button variant="secondary" size="sm" disabled>
                Open your dashboard
                <ArrowRight />
              </Button>
            )}
          </Step>
        </ol>
      </Card>
    </section>
  );
}

interface StepProps {
  number: number;
  done?: boolean;
  title: string;
  text: string;
  aside?: ReactNode;
  children: ReactNode;
}

function Step({ number, done, title, text, aside, children }: StepProps): ReactNode {
  return (
    <li className="grid grid-cols-1 items-start gap-x-10 gap-y-4 p-4 sm:p-6 lg:grid-cols-[22rem_minmax(0,1fr)]">
      <div className="flex gap-3">
        <span className="bg-accent-soft text-accent-ink grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold">
          {done ? <Check className="size-3.5" strokeWidth={3} /> : number}
        </span>
        <div className="grid justify-items-start gap-3">
          <div>
            <h3 className="leading-6 font-semibold">{title}</h3>
            <p className="text-muted mt-0.5 text-[13px]/5">{text}</p>
          </div>
          {children}
        </div>
      </div>
      {aside}
    </li>
  );
}

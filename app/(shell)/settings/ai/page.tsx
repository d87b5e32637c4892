import { Bot, PenLine } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { listOf, pageOf } from '@/app/(shell)/_editor/links';
import { AddSection, typesOf } from '@/app/(shell)/settings/_kinds/types';
import { ChangeCaps } from '@/app/(shell)/settings/ai/change-caps';
import { Use } from '@/app/(shell)/settings/ai/use';
import { requireCaller } from '@/app/_api/page';
import { Ago } from '@/app/_ui/ago';
import { Badge, type Tone } from '@/app/_ui/badge';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { GalleryCard } from '@/app/_ui/gallery';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { WrittenText } from '@/app/_writing/written-text';
import type { Outcome, Writing } from '@/lib/ai/writing';
import { isModelType, MODEL_TYPES } from '@/lib/connectors/model';
import { may } from '@/lib/control/access/rights';
import { listDefinitions } from '@/lib/control/catalogue';
import { describeModelUse } from '@/lib/control/model-use';
import { latestWritings, writingFor } from '@/lib/control/writings';

export const metadata: Metadata = { title: 'AI' };

const LATEST = 15;
const OUTCOMES: Partial<Record<Outcome, [string, Tone]>> = {
  passed: ['Passed', 'good'],
  retried: ['Passed on the second try', 'good'],
  replaced: ['Replaced after the check', 'warn'],
  refused: ['Prompt refused', 'bad'],
  unanswered: ['No answer', 'bad'],
};

export default async function AiPage(): Promise<ReactNode> {
  const caller = await requireCaller('inspect');
  const isAdmin = may(caller, 'administer');
  const [report, latest, connections] = await Promise.all([
    describeModelUse(),
    latestWritings(LATEST),
    listDefinitions('connection'),
  ]);
  const models = connections.map(({ definition }) => definition).filter(({ type }) => isModelType(type));
  const writings = latest.flatMap((writing) => writingFor(caller, writing) ?? []);
  const types = typesOf('connection');

  return (
    <div className="max-w-4xl">
      <PageHeader
        title="AI"
        description="Models are handed computed facts, are checked against them, and run on a daily budget."
      >
        {isAdmin && <ChangeCaps caps={report.caps} />}
      </PageHeader>
      <div className="grid grid-cols-1 gap-8">
        {models.length > 0 ? (
          <div className="grid grid-cols-1 gap-3">
            <Use {...report} />
            <p className="text-muted text-[13px]">
              Connected:{' '}
              {models.map(({ name }, index) => (
                <span key={name}>
                  {index > 0 && ', '}
                  {isAdmin ? (
                    <Link href={pageOf('connection', name)} className="text-accent-ink underline">
                      {name}
                    </Link>
                  ) : (
                    name
                  )}
                </span>
              ))}
              . An AI step or a briefing uses a model once it names that connection.
            </p>
          </div>
        ) : (
          <Notice>
            No model is connected, so rules write every text and nothing is sent anywhere.
            {!isAdmin && ' An admin can connect one.'}
          </Notice>
        )}
        {isAdmin && models.length === 0 && (
          <AddSection title="Connect a model">
            {MODEL_TYPES.map((type) => (
              <GalleryCard
                key={type}
                icon={Bot}
                title={types.get(type)!.title}
                href={`${listOf('connection')}?new=${type}`}
              >
                {types.get(type)!.description}
              </GalleryCard>
            ))}
          </AddSection>
        )}
        <section aria-label="Latest texts">
          <h2 className="mb-3 font-semibold">Latest texts</h2>
          <Card className="divide-y">
            {writings.map((writing) => (
              <Latest key={writing.ref} writing={writing} />
            ))}
            {writings.length === 0 && (
              <EmptyState icon={PenLine} title="Nothing is written yet">
                Add an AI step to an app’s egress, or make a briefing.
              </EmptyState>
            )}
          </Card>
        </section>
      </div>
    </div>
  );
}

function Latest({ writing }: { writing: Writing }): ReactNode {
  const { owner, outcome, text, by, writtenAt } = writing;
  const [label, tone] = OUTCOMES[outcome] ?? [];
  return (
    <article className="px-4 pt-3 pb-2">
      <header className="text-faint mb-1 flex flex-wrap items-center gap-x-2 text-xs">
        <span className="text-muted font-medium wrap-anywhere first-letter:uppercase">
          {owner.kind} {owner.name}
        </span>
        <Ago time={new Date(writtenAt)} />
        {label && (
          <Badge tone={tone} className="ml-auto">
            {label}
          </Badge>
        )}
      </header>
      <WrittenText text={text || 'No value.'} by={by} writing={writing} />
    </article>
  );
}

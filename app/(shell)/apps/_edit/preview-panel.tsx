import { clsx } from 'clsx';
import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { RecordTable } from '@/app/(shell)/_editor/records';
import { ModelTrials } from '@/app/(shell)/apps/_edit/model-trial';
import { OUTCOMES, Passages } from '@/app/(shell)/apps/_edit/passages';
import type { Previewed, SampleSource, Sampling } from '@/app/(shell)/apps/_edit/use-preview';
import type { FlowNode } from '@/app/(shell)/apps/_flow/model';
import { TONES } from '@/app/_ui/badge';
import { Button, IconButton } from '@/app/_ui/button';
import { cardClass } from '@/app/_ui/card';
import { Select, TextArea } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { Segmented } from '@/app/_ui/segmented';
import type { AppPreview, Outcome } from '@/lib/calls/preview';

const SOURCES: Record<SampleSource, [label: string, none: string]> = {
  latest: ['Latest events', 'The topic has no events yet.'],
  earliest: ['Earliest events', 'The topic has no events yet.'],
  rejected: ['Rejected events', 'The app holds no rejected events.'],
  pasted: ['Pasted events', 'Paste JSON objects, one after another or in a list.'],
};

const VIEWS = { each: 'One by one', result: 'Result' };

interface PreviewPanelProps extends Previewed {
  /** Missing while it has an error. */
  app?: object;
  node: FlowNode;
  sampling: Sampling;
  isStored: boolean;
  /** The app has an error, so that it cannot be run. */
  isUnsound: boolean;
  onGoTo(step: string): void;
}

export function PreviewPanel({
  app,
  node,
  sampling,
  preview,
  isCurrent,
  isStored,
  isUnsound,
  onGoTo,
  ...rest
}: PreviewPanelProps): ReactNode {
  const { source, samples, isLoading } = sampling;
  const trouble = sampling.trouble ?? rest.trouble;
  const shown = preview?.step === node.path ? preview : undefined;
  const isOutside = node.target !== undefined && node.target !== 'dataset' && node.target !== 'topic';

  return (
    <section
      aria-label="Preview"
      aria-busy={isLoading || (samples.length > 0 && !isCurrent && !isUnsound)}
      className={clsx(cardClass, 'flex max-h-[calc(100dvh-5rem)] flex-col overflow-hidden', !shown && 'min-h-72')}
    >
      <header className="flex items-center gap-1.5 border-b py-2.5 pr-2 pl-4">
        <h2 className="mr-auto truncate font-semibold">
          Preview <span className="text-faint ml-1 font-normal max-sm:hidden">{node.title}</span>
        </h2>
        <Select
          aria-label="Samples from"
          className="shrink-0"
          value={source}
          onChange={({ target }) => sampling.setSource(target.value as SampleSource)}
        >
          {Object.entries(SOURCES).map(([each, [label]]) => (
            <option key={each} value={each} disabled={each === 'rejected' && !isStored}>
              {label}
            </option>
          ))}
        </Select>
        <IconButton
          icon={RefreshCw}
          label="Read the samples again"
          disabled={source === 'pasted'}
          onClick={sampling.reload}
        />
      </header>
      <div className="grid grid-cols-1 gap-2 border-b p-3 empty:hidden">
        {source === 'pasted' && (
          <TextArea
            aria-label="Pasted events"
            spellCheck={false}
            placeholder='{"orderId": 17, "type": "created"}'
            className="max-h-36 min-h-20! font-mono text-xs!"
            value={sampling.pasted}
            onChange={({ target }) => sampling.setPasted(target.value)}
          />
        )}
        {trouble && <Notice tone="warn">{trouble}</Notice>}
        {isUnsound && samples.length > 0 && (
          <Notice>{shown ? 'This is from before the error.' : 'It runs once the errors are mended.'}</Notice>
        )}
        {isOutside && shown && <Notice tone="accent">This is what would be sent. A preview sends nothing.</Notice>}
        <ModelTrials app={app} place={node.place} samples={samples} />
      </div>
      {shown ? (
        <StepPreview key={node.path} preview={shown} node={node} onGoTo={onGoTo} />
      ) : (
        <div className="text-muted grid flex-1 place-content-center justify-items-center gap-3 p-8 text-center text-[13px]">
          {isLoading
            ? 'Reading samples…'
            : samples.length === 0
              ? !trouble && SOURCES[source][1]
              : !isUnsound && !trouble && 'Running…'}
          {!isLoading && samples.length === 0 && source !== 'pasted' && (
            <Button variant="secondary" size="sm" onClick={() => sampling.setSource('pasted')}>
              Paste some events
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

function StepPreview({
  preview,
  node,
  onGoTo,
}: {
  preview: AppPreview;
  node: FlowNode;
  onGoTo(step: string): void;
}): ReactNode {
  const { passages, rows } = preview;
  const counts = preview.counts[node.path] ?? {};
  const isOfSummaries = node.place.includes('operations');
  const [view, setView] = useState<keyof typeof VIEWS>(isOfSummaries && !counts.rejected ? 'result' : 'each');
  // Rejected samples show first, and once they are mended all the others do.
  const [wanted, setWanted] = useState<Outcome | undefined>(counts.rejected ? 'rejected' : undefined);
  const only = view === 'each' && wanted && counts[wanted] ? wanted : undefined;
  const listed = passages.filter(({ outcome }) => !only || outcome === only);

  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 border-b px-3 py-2">
        {(Object.keys(OUTCOMES) as Outcome[])
          .filter((outcome) => counts[outcome])
          .map((outcome) => (
            <button
              key={outcome}
              aria-pressed={outcome === only}
              title={`Show only the ${outcome} samples`}
              className={clsx(
                'h-6.5 rounded-md px-2 text-xs font-medium tabular-nums aria-pressed:ring-2',
                TONES[OUTCOMES[outcome]],
              )}
              onClick={() => {
                setView('each');
                setWanted(outcome === only ? undefined : outcome);
              }}
            >
              {counts[outcome]} {outcome}
            </button>
          ))}
        <div className="ml-auto">
          <Segmented label="Show" choices={VIEWS} value={view} onChange={setView} />
        </div>
      </div>
      {(view === 'each' ? listed : rows).length === 0 ? (
        <p className="text-muted p-8 text-center text-[13px]">
          {passages.length === 0 ? 'No sample gets this far.' : 'Nothing comes out of this step.'}
        </p>
      ) : view === 'each' ? (
        <Passages
          key={only}
          passages={listed}
          compares={node.type === 'ingress' || node.target === 'dataset' || node.target === 'topic'}
          onGoTo={onGoTo}
        />
      ) : (
        <RecordTable label="Result" records={rows} />
      )}
    </>
  );
}

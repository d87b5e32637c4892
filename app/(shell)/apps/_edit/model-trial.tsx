import { Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCall } from '@/app/_api/use-call';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import { WrittenText } from '@/app/_writing/written-text';
import type { Writing } from '@/lib/ai/writing';
import type { Sample } from '@/lib/calls/preview';
import type { Place } from '@/lib/definitions/app';
import type { EnrichStep } from '@/lib/definitions/enrich';
import { valueAt } from '@/lib/definitions/shape';

interface ModelTrialProps {
  /** Missing while it has an error. */
  app?: object;
  /** Of the ingress or egress that is shown. */
  place: Place;
  samples: Sample[];
}

/** A preview is written by rules. This offers a real call for each `ai` step that has a model. */
export function ModelTrials({ app, place, samples }: ModelTrialProps): ReactNode {
  const steps = (valueAt(app, [...place, 'enrich']) ?? []) as EnrichStep[];
  return steps.map(
    (step, index) =>
      step.ai?.connection && (
        <Trial key={JSON.stringify(step)} field={step.as} {...{ app, samples }} place={[...place, 'enrich', index]} />
      ),
  );
}

function Trial({ app, place, samples, field }: ModelTrialProps & { field: string }): ReactNode {
  const [writing, setWriting] = useState<Writing>();
  const { call, pending, failure } = useCall<Writing>();
  const ask = (): void => call('POST', '/ai/trials', { app: JSON.stringify(app), samples, place }, setWriting);
  return (
    <div className="grid max-h-80 grid-cols-1 gap-2 overflow-y-auto text-[13px]">
      <div className="text-muted flex flex-wrap items-center justify-between gap-2">
        <span className="wrap-anywhere">In a preview, rules stand in for the model of “{field}”.</span>
        <Button variant="secondary" size="sm" disabled={pending || samples.length === 0} onClick={ask}>
          <Sparkles aria-hidden />
          {pending ? 'Asking…' : 'Ask the model once'}
        </Button>
      </div>
      {failure && <Notice tone="bad">{failure}</Notice>}
      {writing?.reason && <Notice tone="warn">{writing.reason}</Notice>}
      {writing && <WrittenText text={writing.text} by={writing.by} writing={writing} />}
    </div>
  );
}

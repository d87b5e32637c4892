import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { leavesIn, RecordView, valueText } from '@/app/(shell)/_editor/records';
import { Badge, type Tone } from '@/app/_ui/badge';
import { Button } from '@/app/_ui/button';
import type { Outcome, Passage } from '@/lib/calls/preview';
import type { Json } from '@/lib/query/schema';

export const OUTCOMES: Record<Outcome, Tone> = {
  passed: 'good',
  held: 'accent',
  filtered: 'neutral',
  duplicate: 'warn',
  rejected: 'bad',
};

const FIELDS_IN_A_LINE = 6;

function inOneLine(record: Json = null): string {
  return [...leavesIn(record)]
    .slice(0, FIELDS_IN_A_LINE)
    .map(([name, value]) => `${name} ${valueText(value)}`)
    .join(' · ');
}

interface PassagesProps {
  passages: Passage[];
  /** Whether an output is its input with changes, which can then be pointed out. */
  compares: boolean;
  onGoTo(step: string): void;
}

/** One line for each sample, which opens to what went in and what came out. */
export function Passages({ passages, compares, onGoTo }: PassagesProps): ReactNode {
  const [chosen, choose] = useState<Passage['sample'] | 'none'>();
  const open = chosen === undefined ? passages.at(0)?.sample : chosen;
  return (
    <ul aria-label="Samples" className="min-h-0 divide-y overflow-y-auto">
      {passages.map(({ sample, outcome, reason, by, inputs, outputs }) => (
        <li key={sample}>
          <button
            aria-expanded={sample === open}
            className="group hover:bg-sunken flex w-full items-start gap-2 px-3 py-2 text-left text-xs/5 -outline-offset-2"
            onClick={() => choose(sample === open ? 'none' : sample)}
          >
            <ChevronRight className="text-faint mt-0.5 size-4 shrink-0 transition group-aria-expanded:rotate-90" />
            <span className="text-faint w-6 shrink-0 tabular-nums">{sample === null ? 'End' : sample + 1}</span>{' '}
            <Badge tone={OUTCOMES[outcome]}>{outcome}</Badge>{' '}
            <span className={reason && sample === open ? 'min-w-0 wrap-anywhere' : 'text-muted truncate'}>
              {reason ?? (sample === null ? 'The samples end, which closes their windows.' : inOneLine(outputs[0]))}
            </span>
          </button>
          {sample === open && (
            <div className="bg-canvas grid grid-cols-1 items-start gap-3 border-t p-3 sm:grid-cols-2">
              <Side title="In" records={inputs} none="No event: time alone did this." />
              <Side title="Out" records={outputs} before={compares ? inputs[0] : undefined} none="Nothing.">
                {by && (
                  <Button variant="secondary" size="sm" className="justify-self-start" onClick={() => onGoTo(by)}>
                    Go to the step that rejects it
                  </Button>
                )}
              </Side>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

function Side({
  title,
  records,
  before,
  none,
  children,
}: {
  title: string;
  records: Json[];
  before?: Json;
  none: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={title} className="grid grid-cols-1 gap-1.5">
      <p className="text-muted text-xs font-medium">{title}</p>
      {records.map((record, index) => (
        <RecordView key={index} record={record} before={before} />
      ))}
      {records.length === 0 && <p className="text-faint text-xs">{none}</p>}
      {children}
    </div>
  );
}

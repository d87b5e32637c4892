import { clsx } from 'clsx';
import { structuredPatch } from 'diff';
import type { ReactNode } from 'react';

const LOOKS: Record<string, string> = { '+': 'bg-good-soft text-good', '-': 'bg-bad-soft text-bad' };

export function Diff({ label, before, after }: { label: string; before: string; after: string }): ReactNode {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 3 });
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="max-h-[45dvh] divide-y overflow-auto rounded-xl border font-mono text-xs/5 -outline-offset-2"
    >
      {hunks.map(({ newStart, lines }) => (
        <div key={newStart} className="pb-1.5">
          <p className="bg-sunken text-muted mb-1.5 px-3 py-0.5 font-sans">Line {newStart}</p>
          {lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => (
              <p
                key={index}
                className={clsx(
                  'pr-3 pl-7 -indent-4 wrap-anywhere whitespace-pre-wrap',
                  LOOKS[line[0]] ?? 'text-muted',
                )}
              >
                {line[0]} {line.slice(1)}
              </p>
            ))}
        </div>
      ))}
      {hunks.length === 0 && <p className="text-muted p-6 text-center font-sans text-[13px]">No difference.</p>}
    </div>
  );
}

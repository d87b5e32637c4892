import type { ReactNode } from 'react';
import { showValue } from '@/lib/ai/facts';
import type { Attempt, Outcome, Writing } from '@/lib/ai/writing';
import { formatDuration, formatNumber, formatTime } from '@/lib/dashboards/format';

const OUTCOMES: Record<Outcome, string> = {
  passed: 'The model’s answer passed the check.',
  retried: 'The model’s first answer failed the check, and its second passed.',
  replaced: 'Both of the model’s answers failed the check.',
  refused: 'The model would not take the prompt.',
  unanswered: 'The model was not available.',
  unasked: 'No model was asked.',
};

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="text-muted mb-0.5 font-medium">{title}</dt>
      <dd className="wrap-anywhere whitespace-pre-line">{children}</dd>
    </div>
  );
}

function costOf(attempts: Attempt[]): string {
  const sum = (key: 'inputTokens' | 'outputTokens' | 'ms'): number =>
    attempts.reduce((total, attempt) => total + attempt[key], 0);
  const cached = attempts.every(({ isCached }) => isCached) ? ', reused from the cache' : '';
  const tokens = `${formatNumber(sum('inputTokens'))} tokens in and ${formatNumber(sum('outputTokens'))} out`;
  return `${tokens}, in ${formatDuration(sum('ms'))}${cached}`;
}

export function Details({ writing }: { writing: Writing }): ReactNode {
  const { outcome, reason, model, attempts, facts, system, prompt, timeZone, writtenAt } = writing;
  return (
    <dl className="bg-sunken/60 mt-1 space-y-2.5 rounded-lg border p-3 text-xs/5">
      <Part title={formatTime(Date.parse(writtenAt), timeZone)}>{reason ?? OUTCOMES[outcome]}</Part>
      {model && <Part title="Model">{attempts.length > 0 ? `${model}: ${costOf(attempts)}` : model}</Part>}
      {facts.length > 0 && (
        <Part title="Facts">
          <ul className="max-w-md divide-y">
            {facts.map((fact, index) => (
              <li key={index} className="flex justify-between gap-4 py-0.5">
                <span>{fact.name}</span>
                <span className="text-right tabular-nums">{showValue(fact, timeZone)}</span>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {prompt && <Part title="Prompt">{prompt}</Part>}
      {system && <Part title="Standing instructions">{system}</Part>}
      {attempts.map(
        ({ text, faults }, index) =>
          faults.length > 0 && (
            <Part key={index} title={`${index === 0 ? 'First' : 'Second'} answer, not used`}>
              <span className="text-bad block">{faults.join(' ')}</span>
              <span className="text-muted">{text}</span>
            </Part>
          ),
      )}
    </dl>
  );
}

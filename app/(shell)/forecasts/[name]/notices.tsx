import type { ReactNode } from 'react';
import { Notice } from '@/app/_ui/notice';
import type { ModelStatus } from '@/lib/calls/schedule';
import { BUILT_IN } from '@/lib/definitions/forecast';
import { describeShortage } from '@/lib/forecast/issuing/words';

/** All that a reader should know of one model before trusting its figures. */
export function ModelNotices({ status, every }: { status: ModelStatus; every: string }): ReactNode {
  const { model, at, error, unsent, waiting, state, backtestLeft, outside } = status;
  const isBuiltIn = model === BUILT_IN;
  const of = isBuiltIn ? '' : `Model “${model}”: `;
  const { short, series, notes } = state;
  const failures = [
    error && `${error} It is being tried again.`,
    unsent,
    ...outside.map((each) => each.error ?? each.refusal),
  ];
  const warnings = [
    isBuiltIn && waiting && `${waiting} No period counts as over until that has passed.`,
    short &&
      `${series > 0 ? `${short.series} series ${short.series === 1 ? 'is' : 'are'} left out. ` : ''}${describeShortage(short, every)}`,
    isBuiltIn && at !== null && series === 0 && !short && 'No recent records match.',
    ...(isBuiltIn ? notes : []),
  ];
  return (
    <>
      {failures.map(
        (text, index) =>
          text && (
            <Notice key={index} tone="bad">
              {of + text}
            </Notice>
          ),
      )}
      {warnings.map(
        (text, index) =>
          text && (
            <Notice key={index} tone="warn">
              {of + text}
            </Notice>
          ),
      )}
      {backtestLeft > 0 && !error && (
        <Notice tone="accent">
          {of}Backtesting, newest first. Periods to go: {backtestLeft}.
        </Notice>
      )}
    </>
  );
}

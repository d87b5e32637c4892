import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/app/_ui/badge';
import { Notice } from '@/app/_ui/notice';
import type { AlertStatus } from '@/lib/calls/alerts';
import { counted } from '@/lib/counted';

const STATES: Record<AlertStatus['state'], [Tone, string]> = {
  paused: ['neutral', 'Paused'],
  failing: ['bad', 'Cannot be evaluated'],
  waiting: ['warn', 'Waiting'],
  starting: ['neutral', 'Starting'],
  firing: ['bad', 'Firing'],
  pending: ['warn', 'Pending'],
  watching: ['good', 'Watching'],
};

export function AlertBadge({ status: { state, series } }: { status: AlertStatus }): ReactNode {
  const [tone, words] = STATES[state];
  const count = series.watched > 1 && (state === 'firing' || state === 'pending') && series[state];
  return <Badge tone={tone}>{count ? `${words}: ${count} of ${series.watched}` : words}</Badge>;
}

/** Whatever keeps it from judging or from telling. */
export function AlertNotices({ status: { state, why, outside, unsent } }: { status: AlertStatus }): ReactNode {
  return (
    <>
      {why && state !== 'paused' && (
        <Notice tone={state === 'failing' ? 'bad' : state === 'waiting' ? 'warn' : 'neutral'}>{why}</Notice>
      )}
      {unsent && <Notice tone="bad">Its latest notification could not be made. {unsent}</Notice>}
      {outside.map(
        ({ target, waiting, error, refused, refusal }) =>
          (error ?? refusal) && (
            <Notice key={target} tone="bad">
              {error
                ? `${counted(waiting, 'notification')} for ${target} will be tried again. ${error}`
                : `${counted(refused, 'notification')} for ${target} could not be delivered. ${refusal}`}
            </Notice>
          ),
      )}
    </>
  );
}

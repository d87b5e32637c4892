import { useMemo, useState } from 'react';
import type { Draft } from '@/app/(shell)/_editor/use-draft';
import { useLoaded } from '@/app/(shell)/_editor/use-loaded';
import { readSamples, type SampleRequest } from '@/app/(shell)/apps/_edit/actions';
import { arrivingFields, pastedSamples, withinLimits } from '@/app/(shell)/apps/_edit/samples';
import { callApi, NOT_ANSWERING } from '@/app/_api/call';
import { asKeyed } from '@/app/_forms/shape';
import { TYPING_PAUSE_MS } from '@/app/_forms/use-answer';
import type { SampleField } from '@/lib/apps/sample-fields';
import type { AppPreview, Sample } from '@/lib/calls/preview';

export type SampleSource = SampleRequest['from'] | 'pasted';

export interface Sampling {
  source: SampleSource;
  pasted: string;
  samples: Sample[];
  /** Differs whenever the samples do. */
  mark: string;
  fields: SampleField[];
  isLoading: boolean;
  trouble?: string;
  setSource(source: SampleSource): void;
  setPasted(text: string): void;
  reload(): void;
}

export function useSamples({ value, storedName }: Draft, first: SampleSource): Sampling {
  const [source, setSource] = useState(first);
  const [pasted, setPasted] = useState('');
  const [reloads, setReloads] = useState(0);
  const { topic, connection, unwrap } = asKeyed(value.ingress);
  const topics = [topic].flat().filter(Boolean).map(String);
  const request: SampleRequest | undefined =
    source === 'pasted'
      ? undefined
      : source === 'rejected'
        ? { from: source, app: storedName ?? '' }
        : { from: source, topics, connection: connection ? String(connection) : undefined };
  const key = request && `${reloads} ${JSON.stringify(request)}`;
  const { value: read, isCurrent, hasFailed } = useLoaded(key, () => readSamples(request!), TYPING_PAUSE_MS);

  const isPasted = source === 'pasted';
  const samples = useMemo(
    () => withinLimits(isPasted ? pastedSamples(pasted) : isCurrent && read ? read.samples : []),
    [isPasted, pasted, isCurrent, read],
  );
  return {
    source,
    pasted,
    samples,
    mark: key ?? pasted,
    fields: useMemo(() => arrivingFields(samples, unwrap !== undefined), [samples, unwrap]),
    isLoading: !isPasted && !isCurrent,
    trouble: isPasted || !isCurrent ? undefined : hasFailed ? NOT_ANSWERING : read?.trouble,
    setSource,
    setPasted,
    reload: () => setReloads(reloads + 1),
  };
}

export interface Previewed {
  /** The latest that there is, which may be of an earlier text or another step. */
  preview?: AppPreview;
  isCurrent: boolean;
  trouble?: string;
}

/** While the app has an error, the last preview stays. */
export function usePreview({ definition, isReviewed }: Draft, { samples, mark }: Sampling, step: string): Previewed {
  const app = definition && JSON.stringify(definition);
  const key = app && samples.length > 0 ? JSON.stringify([app, mark, step]) : undefined;
  const { value, isCurrent } = useLoaded(key, async (signal): Promise<Omit<Previewed, 'isCurrent'>> => {
    const { reply, problem } = await callApi<AppPreview>('POST', '/app-previews', { app, samples, step }, signal);
    return { preview: reply, trouble: problem?.detail };
  });
  if (samples.length === 0) return { isCurrent: false };
  return {
    ...value,
    isCurrent: isCurrent && isReviewed,
  };
}

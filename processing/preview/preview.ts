import type { Installation } from '@/lib/apps/compile';
import type { AppPreview, Sample } from '@/lib/calls/preview';
import type { App } from '@/lib/definitions/app';
import { limits } from '@/lib/limits';
import type { AppCounts } from '@/lib/link';
import type { Json } from '@/lib/query/schema';
import type { Fields } from '@/lib/records/value';
import type { TopicBatch } from '../engine/batch';
import { AppInMemory } from '../engine/in-memory';
import type { Emitted } from '../engine/outputs';
import { parseEvent } from '../engine/parse-event';
import type { Answerer } from '../enrich/in-memory';
import { downstream, type StepTurn } from './passages';
import { type Blame, compileProbed } from './probed';
import { notMet, WHY_DROPPED } from './reasons';

interface Surroundings {
  installation: Installation;
  answer: Answerer;
  now: number;
}

const asJson = (values: unknown[], most: number): Json[] => JSON.parse(JSON.stringify(values.slice(0, most))) as Json[];

/** Gives the engine one sample at a time, and reads from its outputs and counts what each step did with it. */
export function previewApp(
  app: App,
  samples: Sample[],
  step: string,
  { installation, answer, now }: Surroundings,
): AppPreview {
  const blame: Blame = {};
  const program = compileProbed(app, installation, blame);
  const engine = new AppInMemory(program);
  engine.answer = answer;
  const preview: AppPreview = { counts: {}, events: [], step, passages: [], rows: [] };
  const events: Fields[] = [];
  let rows: Fields[] = [];

  function eventOf({ value }: Sample): Fields | undefined {
    try {
      return value === null ? undefined : parseEvent(value, program.ingress.unwrap);
    } catch {
      // The engine rejects it, and says why.
    }
  }

  function atIngress(sample: Sample, before: AppCounts, outputs: Fields[], rejection?: string): StepTurn[] {
    const event = eventOf(sample);
    const own = { step: 'ingress', inputs: [event ?? sample.value], outputs };
    const rose = (count: keyof AppCounts): boolean => engine.progress.counts[count] > before[count];
    if (rose('duplicate')) return [{ ...own, outcome: 'duplicate', reason: 'An earlier event has the same id.' }];
    if (rose('filtered'))
      return [
        { ...own, outcome: 'filtered', reason: event ? notMet(app.ingress.selector, event) : 'It holds no event.' },
      ];
    if (!rose('rejected'))
      return [
        outputs.length > 0
          ? { ...own, outcome: 'passed' }
          : { ...own, outcome: 'filtered', reason: WHY_DROPPED.unnest },
      ];
    const rejected = { ...own, outcome: 'rejected' as const, reason: rejection };
    if (!blame.step || blame.step === 'ingress') return [rejected];
    return [
      { ...rejected, by: blame.step },
      { ...rejected, step: blame.step, inputs: [blame.record ?? null] },
    ];
  }

  function take(position: number | null): void {
    const sample = position === null ? undefined : samples[position];
    const arrival = sample?.arrival ? Date.parse(sample.arrival) : now;
    const { counts, drops } = structuredClone(engine.progress);
    blame.step = undefined;
    const emitted: Emitted[] = [
      ...(sample ? engine.feed([batchOf(sample, position!, arrival)]) : engine.feed([], 'end')),
    ];

    const made = new Map<string, Fields[]>();
    for (const { target, removed, records } of emitted.flatMap(({ outputs }) => outputs)) {
      made.set(target, [...(made.get(target) ?? []), ...records]);
      if (target === step && removed.length > 0) rows = rows.filter(({ _id }) => !removed.includes(_id as string));
    }
    events.push(...(made.get('ingress') ?? []));
    const listed = emitted.flatMap(({ rejected }) => rejected);
    const envelope = {
      _topic: sample?.topic ?? program.topic,
      _key: sample?.key ?? null,
      _headers: (sample?.headers as Fields) ?? null,
    };
    const turns = [
      ...(sample
        ? atIngress(sample, counts, made.get('ingress') ?? [], listed.find(({ kind }) => kind === 'rejected')?.reason)
        : []),
      ...downstream(app, program, {
        made,
        hasDropped: (count) => (engine.progress.drops[count] ?? 0) > (drops[count] ?? 0),
        scopeOf: (record) => ({ record, now: arrival, envelope, summary: undefined }),
      }),
    ];

    // A summary that cannot be worked out or sent takes no event down with it.
    const failure = listed.find(({ kind }) => kind === 'summary');
    const failed = failure && turns.find((turn) => turn.step === blame.step);
    if (failed) Object.assign(failed, { outcome: 'rejected', reason: failure.reason });

    for (const { step: at, inputs, outputs, ...verdict } of turns) {
      const count = (preview.counts[at] ??= {});
      // Time alone can change a summary, and that is no sample passing through.
      if (sample && inputs.length > 0) count[verdict.outcome] = (count[verdict.outcome] ?? 0) + 1;
      if (at !== step) continue;
      rows.push(...outputs);
      const [shownIn, shownOut] = [inputs, outputs].map((records) => asJson(records, limits.previewOutputsMax));
      preview.passages.push({ sample: position, ...verdict, inputs: shownIn, outputs: shownOut });
    }
  }

  samples.forEach((_, position) => take(position));
  take(null);
  return { ...preview, events: asJson(events, limits.previewEventsMax), rows: asJson(rows, limits.previewEventsMax) };
}

function batchOf({ value, unreadable, key, headers, topic }: Sample, offset: number, arrival: number): TopicBatch {
  const record = { offset, value, unreadable, key, headers: headers as Fields | undefined };
  return { partition: 0, topic, arrival, records: [record], next: offset + 1 };
}

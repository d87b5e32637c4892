import { writeByRules } from '@/lib/connectors/ai';
import type { Lookup } from '@/lib/connectors/lookup';
import { forEachLeaf } from '@/lib/records/flatten';
import { pathReader } from '@/lib/records/paths';
import { setField, type Fields, type Value } from '@/lib/records/value';
import type { Answer, Questions } from '../engine/enrich';
import type { Services } from '../runtime/services';
import { readTimelines } from './read-timelines';
import { covers, keyOf, rowAt, takesField, wantedBy, type Timeline, type Wanted } from './timeline';

/** For `AppInMemory.answer`. Nothing leaves the machine, so a call gives NULL, and a text is written by rules. */
export type Answerer = (asked: Questions) => Answer[];

const noAnswers = ({ of: { step }, questions }: Questions): Answer[] =>
  questions.map((question) => (step.ai ? writeByRules(step.ai, question) : null));

function timelinesOf(lookup: Lookup, records: Iterable<Fields>): Map<string, Pick<Timeline, 'times' | 'rows'>> {
  const readers = Object.keys(lookup.match).map((name) => pathReader(name.split('.')));
  const timelines = new Map<string, Pick<Timeline, 'times' | 'rows'>>();
  const sorted = [...records].sort((a, b) => Number(a._time) - Number(b._time) || (a._id! < b._id! ? -1 : 1));
  for (const record of sorted) {
    const values = readers.map((read) => read(record));
    if (values.includes(null)) continue;
    const [key, row] = [keyOf(values, values.length), {}];
    forEachLeaf(record, (name, value) => takesField(lookup, name) && setField(row, name, value));
    if (!timelines.has(key)) timelines.set(key, { times: [], rows: [] });
    timelines.get(key)!.times.push(Number(record._time));
    timelines.get(key)!.rows.push(row);
  }
  return timelines;
}

/** Answers lookups from datasets that are whole by the time they are first asked. */
export function answerFrom(recordsOf: (dataset: string) => Iterable<Fields>): Answerer {
  const known = new Map<Lookup, ReturnType<typeof timelinesOf>>();
  return (asked) => {
    const { lookup } = asked.of.step;
    if (!lookup) return noAnswers(asked);
    if (!known.has(lookup)) known.set(lookup, timelinesOf(lookup, recordsOf(lookup.dataset)));
    return wantedBy(lookup, asked.questions).map(({ key, time }) => {
      const timeline = known.get(lookup)!.get(key);
      return timeline ? rowAt(timeline, time) : null;
    });
  };
}

/** For a preview: runs `work` afresh until all its lookups have been answered from the real datasets as they stand. */
export async function withLookups<Result>({ datasets }: Services, work: (answer: Answerer) => Result): Promise<Result> {
  const answers = new Map<string, Value>();
  const idOf = (lookup: Lookup, { key, time }: Wanted): string => JSON.stringify([lookup, key, time]);
  for (;;) {
    const open = new Map<Lookup, Wanted[]>();
    const result = work((asked) => {
      const { lookup } = asked.of.step;
      if (!lookup) return noAnswers(asked);
      const wanted = wantedBy(lookup, asked.questions);
      const unknown = wanted.filter((each) => !answers.has(idOf(lookup, each)));
      if (unknown.length > 0) open.set(lookup, [...(open.get(lookup) ?? []), ...unknown]);
      return wanted.map((each) => answers.get(idOf(lookup, each)) ?? null);
    });
    if (open.size === 0) return result;
    for (const [lookup, wanted] of open) {
      const timelines = await readTimelines(await datasets.open(lookup.dataset), lookup, wanted, true);
      for (const each of wanted) {
        const timeline = timelines.get(each.key)!;
        if (covers(timeline, each.time)) answers.set(idOf(lookup, each), rowAt(timeline, each.time));
      }
    }
  }
}

import type { Lookup } from '@/lib/connectors/lookup';
import { limits } from '@/lib/limits';
import { ALWAYS, type Comparison, type Field, type Numeric, type QuerySource, type Test } from '@/lib/query/plan-types';
import { setField, spelledNumber, textOf, type Fields, type Value } from '@/lib/records/value';
import { keyOf, takesField, type Timeline, type Wanted } from './timeline';

const TRIES = 5;

/** True of every value with one of these texts, and maybe of a few more. */
function isAmong(field: Field, values: Value[]): Test {
  const texts = [...new Set(values.map((value) => textOf(value!)))];
  const numbers = {
    number: texts.map((text) => spelledNumber(text) ?? NaN),
    time: texts.map((text) => (text.endsWith('Z') ? Date.parse(text) : NaN)),
    boolean: texts.map((text) => (text === 'true' ? 1 : text === 'false' ? 0 : NaN)),
  };
  const tests = field.types.flatMap((type): Test[] => {
    if (type === 'list') return [];
    if (type === 'text') return [{ op: 'textIn', field, values: texts }];
    const known = numbers[type].filter(Number.isFinite);
    return known.length > 0 ? [{ op: 'in', of: { op: 'column', field, type }, values: known }] : [];
  });
  return { op: 'or', of: tests };
}

/**
 * Reads a timeline for each wanted key, from the earliest wanted time on, in three queries however many keys there
 * are. `isWhole` asks for all of their rows, if there are not too many.
 */
export async function readTimelines(
  source: QuerySource | undefined,
  lookup: Lookup,
  wanted: Wanted[],
  isWhole: boolean,
  triesLeft = TRIES,
): Promise<Map<string, Timeline>> {
  const empty = (): Timeline => ({ from: -Infinity, to: Infinity, times: [], rows: [], newest: -Infinity });
  const timelines = new Map(wanted.map(({ key }) => [key, empty()]));
  const [time, ...matched] = ['_time', ...Object.keys(lookup.match)].map((name) =>
    source?.fields.find((field) => field.name === name),
  );
  if (!source || !time || !matched.every((field) => field !== undefined)) return timelines;

  const at: Numeric = { op: 'column', field: time, type: 'time' };
  const timeIs = (comparison: Comparison, value: number): Test => ({
    op: 'compare',
    comparison,
    left: at,
    right: { op: 'constant', value },
  });
  const ofKeys = matched.map((field, part) =>
    isAmong(
      field,
      wanted.map(({ values }) => values[part]),
    ),
  );
  let from = wanted.reduce((earliest, each) => Math.min(earliest, each.time), Infinity);
  const { rows: groups } = await source.groups({
    where: { op: 'and', of: ofKeys },
    groups: matched.map((field) => ({ field })),
    aggregates: [
      { op: 'max', of: at, filter: from === Infinity ? ALWAYS : timeIs('<=', from) },
      { op: 'max', of: at, filter: ALWAYS },
      { op: 'count', filter: ALWAYS },
    ],
    limit: limits.queryGroupsMax,
  });
  // Keys of several parts are asked for part by part, which finds other keys too.
  if (groups.length >= limits.queryGroupsMax && timelines.size > 1) return readInHalves(source, lookup, wanted);
  const floors = new Map<Timeline, number>();
  let count = 0;
  for (const group of groups) {
    const timeline = timelines.get(keyOf(group, matched.length));
    const [floor, newest, rows] = group.slice(matched.length);
    count += Number(rows);
    if (timeline && newest !== null) timeline.newest = Math.max(timeline.newest, Number(newest));
    if (timeline && floor !== null) floors.set(timeline, Math.max(floors.get(timeline) ?? -Infinity, Number(floor)));
  }

  const taken = source.fields.filter(({ name }) => takesField(lookup, name));
  const id = source.fields.find(({ name }) => name === '_id')!;
  const read = (tests: Test[], limit: number, descending = false): Promise<Value[][]> =>
    source.records({
      where: { op: 'and', of: [...ofKeys, ...tests] },
      fields: [...matched, time, ...taken],
      order: [time, id].map((by) => ({ by, descending })),
      limit,
    });
  const add = (values: Value[], isWanted: (timeline: Timeline, time: number) => boolean): void => {
    const [timeline, rowTime] = [timelines.get(keyOf(values, matched.length)), Number(values[matched.length])];
    if (!timeline || !isWanted(timeline, rowTime)) return;
    const row: Fields = {};
    taken.forEach(({ name }, index) => setField(row, name, values[matched.length + 1 + index]));
    const position = timeline.times.length - Number(timeline.times.at(-1) === rowTime);
    [timeline.times[position], timeline.rows[position]] = [rowTime, row];
  };

  let again = new Map<string, Timeline>();
  if (isWhole && count < limits.lookupRowsMax) from = -Infinity;
  else if (floors.size > 0) {
    // From the end, since it is the last of one time that counts.
    const found = await read([{ op: 'in', of: at, values: [...new Set(floors.values())] }], limits.lookupRowsMax, true);
    if (found.length === limits.lookupRowsMax && timelines.size > 1) return readInHalves(source, lookup, wanted);
    for (const values of found.reverse()) add(values, (timeline, rowTime) => floors.get(timeline) === rowTime);
    // A row that was replaced between the two reads has another time by now.
    const moved = wanted.filter(({ key }) => floors.has(timelines.get(key)!) && timelines.get(key)!.rows.length === 0);
    if (moved.length > 0) {
      if (triesLeft === 0) throw new Error(`The rows of dataset “${lookup.dataset}” change faster than they are read.`);
      again = await readTimelines(source, lookup, moved, false, triesLeft - 1);
    }
  }
  let to = Infinity;
  if (from < Infinity) {
    const limit = from === -Infinity ? limits.lookupRowsMax : limits.lookupRowsAhead;
    const ahead = await read(from === -Infinity ? [] : [timeIs('>', from)], limit);
    if (ahead.length === limit) to = Number(ahead.at(-1)![matched.length]);
    for (const values of ahead) add(values, (_, rowTime) => rowTime < to);
  }
  for (const timeline of timelines.values()) {
    timeline.from = floors.has(timeline) && from > -Infinity ? floors.get(timeline)! : -Infinity;
    timeline.to = timeline.newest < to ? Infinity : to;
  }
  return new Map([...timelines, ...again]);
}

async function readInHalves(source: QuerySource, lookup: Lookup, wanted: Wanted[]): Promise<Map<string, Timeline>> {
  const keys = [...new Set(wanted.map(({ key }) => key))];
  const first = new Set(keys.slice(0, keys.length >> 1));
  const half = (isFirst: boolean): Promise<Map<string, Timeline>> =>
    readTimelines(
      source,
      lookup,
      wanted.filter(({ key }) => first.has(key) === isFirst),
      false,
    );
  return new Map([...(await half(true)), ...(await half(false))]);
}

import { printRows } from '@/cli/output';
import { printable } from '@/cli/terminal';
import { explain } from '@/lib/explain/explain';
import type { Against, Ask, Explanation } from '@/lib/explain/types';
import { toTime } from '@/lib/expressions/convert';
import { Problem } from '@/lib/problem';
import { runQuery } from '@/lib/query/run';
import { DuckDbStore } from '@/processing/datasets/duckdb/store';
import { RowPacker } from '@/processing/datasets/packed-rows';
import { TIME_HELP, readTimedRows, zoneOf, type TimedOptions } from './timed-rows';

export interface ExplainOptions extends TimedOptions {
  measure: string;
  by: string[];
  every: string;
  at: string;
  against?: Against;
}

const GENERATION = { dataset: 'file', run: 'only' };

const FINDINGS: Record<Explanation['finding'], string> = {
  segments: '',
  everywhere: ' No segment stands out: the change is spread over them all.',
  'no-change': ' That is within the usual, and no segment stands out.',
  'no-data': '',
};

export async function explainFile(path: string, options: ExplainOptions): Promise<void> {
  const { measure, by, every, timeZone, against } = options;
  const at = toTime(options.at, zoneOf(options));
  if (at === undefined) throw new Problem(400, `“${options.at}” is not a time. ${TIME_HELP}`);
  const store = await DuckDbStore.open(':memory:');
  try {
    const ask = await load(store, path, options, at);
    const found = await explain({ dataset: GENERATION.dataset, measure, by, every, timeZone, at, against }, ask);
    if (found.finding === 'no-data')
      throw new Problem(
        400,
        `There is nothing to compare: the measure has no value ${found.actual === null ? 'in' : 'in the buckets before'} the one at ${options.at}.`,
      );
    const [actual, expected] = [found.actual, found.expected].map((value) => Number(value!.toPrecision(6)));
    console.error(`The measure was ${actual}, against an expected ${expected}.${FINDINGS[found.finding]}`);
    await printRows(found.segments);
  } finally {
    await store.close();
  }
}

/** Puts the file in the store as a dataset, and gives the way to query it. */
async function load(store: DuckDbStore, path: string, options: ExplainOptions, at: number): Promise<Ask> {
  await store.create(GENERATION);
  const names = new Set(['_id', '_time']);
  let sequence = 0;
  for await (const rows of readTimedRows(path, options, options.by)) {
    const packer = new RowPacker(zoneOf(options), names);
    packer.add(
      [],
      rows.map(({ event, position, time }) => ({ ...event, _id: String(position), _time: new Date(time) })),
    );
    await store.write(GENERATION, { writer: 'file', sequence: ++sequence }, packer.finish());
  }
  await store.publish(GENERATION);
  const source = (await store.open(GENERATION.dataset))!;
  const warned = new Set<string>();
  return async (query) => {
    const result = await runQuery(query, source, options.timeZone, at);
    if (result.warnings) throw new Problem(400, result.warnings.join('\n'));
    for (const name of Object.keys(result.leftOut ?? {})) {
      if (!warned.has(name)) console.error(printable(`Some values of ${name} are not numbers, and were left out.`));
      warned.add(name);
    }
    return result;
  };
}

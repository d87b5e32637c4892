import { finite } from '@/lib/expressions/convert';
import type { Aggregate, Subject, Test } from '@/lib/query/plan-types';
import { isAlways } from '@/lib/query/row-tests';
import type { Value } from '@/lib/records/value';
import { WRITTEN } from '../column-names';
import { readField } from '../documents';
import type { Layout } from '../layout';
import { filterOf } from './filters';
import { direction, scriptSort, sourceFor, type Hits } from './records';
import { momentsMetric, numberScript, soleColumn, sourceOf, textScript } from './scripts';

/** One group in a reply, with its aggregations by name. */
export interface Bucket {
  doc_count: number;
  [name: string]: unknown;
}

/** One aggregate, as aggregations under each group. */
export interface Metric {
  aggs: Record<string, object>;
  read(bucket: Bucket): Value;
  /** The path by which OpenSearch can order groups just as the aggregate does, apart from its nulls. */
  orderPath?: string;
  /** For an estimate: about how many different values the group has. */
  valuesIn?(bucket: Bucket): number;
}

/** Infinity comes as text. */
const numberOf = (value: unknown): number | null => (value === null ? null : finite(Number(value)));

const valueAt = (bucket: Bucket, name: string): unknown => (bucket[name] as { value: unknown }).value;

export function metricOf(layout: Layout, aggregate: Aggregate, name: string): Metric {
  return filtered(layout, aggregate.filter, name, unfiltered(layout, aggregate, name));
}

function filtered(layout: Layout, test: Test, name: string, metric: Metric): Metric {
  if (isAlways(test)) return metric;
  const { aggs, read, orderPath, valuesIn } = metric;
  const inner = (bucket: Bucket): Bucket => bucket[name] as Bucket;
  return {
    aggs: { [name]: { filter: filterOf(layout, test), aggs } },
    read: (bucket) => read(inner(bucket)),
    orderPath: orderPath && (orderPath === '_count' ? name : `${name}>${orderPath}`),
    valuesIn: valuesIn && ((bucket) => valuesIn(inner(bucket))),
  };
}

function unfiltered(layout: Layout, aggregate: Aggregate, name: string): Metric {
  switch (aggregate.op) {
    case 'count':
      return { aggs: {}, read: (bucket) => bucket.doc_count, orderPath: '_count' };
    case 'sum':
      return {
        // The sum of nothing is 0 here, so the count is needed too.
        aggs: { [name]: { stats: sourceOf(layout, { numeric: aggregate.of }) } },
        read(bucket) {
          const { count, sum } = bucket[name] as { count: number; sum: unknown };
          return count === 0 ? null : numberOf(sum);
        },
        orderPath: `${name}.sum`,
      };
    case 'avg':
    case 'min':
    case 'max':
      return {
        aggs: { [name]: { [aggregate.op]: sourceOf(layout, { numeric: aggregate.of }) } },
        read: (bucket) => numberOf(valueAt(bucket, name)),
        orderPath: name,
      };
    case 'varPop':
    case 'varSamp':
      return {
        aggs: { [name]: momentsMetric(layout, aggregate.of) },
        read(bucket) {
          const [count, squares] = (valueAt(bucket, name) as unknown[]).map(Number);
          const divisor = aggregate.op === 'varPop' ? count : count - 1;
          return divisor > 0 ? finite(squares / divisor) : null;
        },
      };
    case 'distinct': {
      const read = (bucket: Bucket): number => Number(valueAt(bucket, name));
      return { aggs: { [name]: { cardinality: sourceOf(layout, aggregate.of) } }, read, valuesIn: read };
    }
    case 'percentile': {
      const source = sourceOf(layout, { numeric: aggregate.of });
      const percentiles = { ...source, percents: [aggregate.share * 100], keyed: false };
      return {
        aggs: { [name]: { percentiles }, [`${name}_values`]: { cardinality: source } },
        read: (bucket) => numberOf((bucket[name] as { values: { value: unknown }[] }).values[0].value),
        valuesIn: (bucket) => Number(valueAt(bucket, `${name}_values`)),
      };
    }
    case 'pick': {
      const source = sourceOf(layout, { numeric: aggregate.by });
      const { greatest } = aggregate;
      const sort =
        'field' in source ? { [source.field]: direction(greatest) } : scriptSort('number', source.script, greatest);
      return topRow(layout, name, aggregate.of, sort, greatest);
    }
    case 'textExtreme': {
      const { field, greatest } = aggregate;
      // A column of numbers orders otherwise than their text, but the planner asks for no such thing.
      const column = soleColumn(layout, field);
      const sort = column
        ? { [column]: direction(greatest) }
        : scriptSort('string', textScript(layout, field, ''), greatest);
      return topRow(layout, name, { field }, sort, greatest);
    }
  }
}

function topRow(layout: Layout, name: string, subject: Subject, sort: object, greatest: boolean): Metric {
  const topHits = {
    size: 1,
    sort: [sort, { [WRITTEN]: direction(greatest) }],
    _source: sourceFor(layout, 'field' in subject ? [subject.field] : []),
    ...('numeric' in subject && { script_fields: { value: { script: numberScript(layout, subject.numeric) } } }),
  };
  return {
    aggs: { [name]: { top_hits: topHits } },
    read(bucket) {
      const hit = (bucket[name] as Hits).hits?.hits?.[0];
      if (!hit) return null;
      return 'field' in subject ? readField(layout, subject.field, hit._source) : (hit.fields?.value?.[0] ?? null);
    },
  };
}

import type { LikeRuns } from '@/lib/expressions/like';
import type { Field, Numeric, Subject, Test } from '@/lib/query/plan-types';
import type { Layout } from '../layout';
import { MOMENTS_SCRIPTS, OPS, OUTCOMES, READS, VALUE_SCRIPT } from './painless';

type Node = (string | number | null | Node)[];

export interface Script {
  source: string;
  params: object;
}

/** Where an aggregation finds its values: straight in a column where it can, since that is several times as fast. */
export type Source = { field: string } | { script: Script; value_type: 'string' | 'double' };

const script = (params: object): Script => ({ source: VALUE_SCRIPT, params });

export const testScript = (layout: Layout, test: Test): Script => script({ test: testNode(layout, test) });

export const numberScript = (layout: Layout, numeric: Numeric, otherwise?: number): Script =>
  script({ number: numberNode(layout, numeric), otherwise });

export const textScript = (layout: Layout, field: Field, otherwise?: string): Script =>
  script({ text: textColumns(layout, field), otherwise });

export const momentsMetric = (layout: Layout, numeric: Numeric): object => ({
  scripted_metric: { ...MOMENTS_SCRIPTS, params: { number: numberNode(layout, numeric) } },
});

/** The column that holds all of a field's values in full, if one does. */
export function soleColumn(layout: Layout, { name, types }: Field): string | undefined {
  return types.length === 1 && !layout.column(name, 'long') ? layout.column(name, types[0]) : undefined;
}

/** A field with no sole column gives its values as text. */
export function sourceOf(layout: Layout, subject: Subject): Source {
  if ('field' in subject) {
    const field = soleColumn(layout, subject.field);
    return field ? { field } : { script: textScript(layout, subject.field), value_type: 'string' };
  }
  const { numeric } = subject;
  return numeric.op === 'column'
    ? { field: layout.column(numeric.field.name, numeric.type)! }
    : { script: numberScript(layout, numeric), value_type: 'double' };
}

function textColumns(layout: Layout, { name, types }: Field): Node {
  return ['long' as const, ...types].flatMap((kind) => {
    const column = layout.column(name, kind);
    return column === undefined ? [] : [READS[kind], column];
  });
}

function numberNode(layout: Layout, numeric: Numeric): Node {
  const node = (inner: Numeric): Node => numberNode(layout, inner);
  const op = OPS[numeric.op];
  switch (numeric.op) {
    case 'constant':
      return numeric.value === null ? [op] : [op, numeric.value];
    case 'column':
      return [op, READS[numeric.type], layout.column(numeric.field.name, numeric.type)!];
    case 'floor':
    case 'months':
      return [op, node(numeric.of)];
    case 'if':
      return [op, testNode(layout, numeric.test), node(numeric.then), node(numeric.otherwise)];
    case 'offset': {
      const [starts, offsets] = (['from', 'offset'] as const).map((key) => numeric.changes.map((each) => each[key]));
      return starts.length === 1 ? [OPS.constant, offsets[0]] : [op, node(numeric.of), starts, offsets];
    }
    default:
      return [op, node(numeric.left), node(numeric.right)];
  }
}

function testNode(layout: Layout, test: Test): Node {
  const op = OPS[test.op];
  switch (test.op) {
    case 'and':
    case 'or':
      return [op, ...test.of.map((inner) => testNode(layout, inner))];
    case 'not':
      return [op, testNode(layout, test.of)];
    case 'has':
      return [OPS.or, ...columnsTested(layout, test).map((column) => [op, column])];
    case 'compare':
      return [op, numberNode(layout, test.left), numberNode(layout, test.right), OUTCOMES[test.comparison]];
    case 'in':
      return [op, numberNode(layout, test.of), test.values];
    case 'textIn':
      return [
        OPS.and,
        testNode(layout, { op: 'has', field: test.field, type: 'text' }),
        [op, textColumns(layout, test.field), test.values],
      ];
    case 'textCompare':
      return [op, textColumns(layout, test.field), OUTCOMES[test.comparison], test.value];
    case 'like':
      return [op, textColumns(layout, test.field), test.runs.map(runNode)];
  }
}

export function columnsTested(layout: Layout, { field, type }: Extract<Test, { op: 'has' }>): string[] {
  return (type ? [type] : field.types).map((each) => layout.column(field.name, each)!);
}

function runNode(run: LikeRuns[number]): Node {
  const pieces: (string | null)[] = [];
  for (const character of run) {
    if (character !== null && typeof pieces.at(-1) === 'string') pieces[pieces.length - 1] += character;
    else pieces.push(character);
  }
  return [run.length, ...pieces];
}

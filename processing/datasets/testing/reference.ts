import { compileAggregate } from '@/lib/apps/aggregate';
import { compile, functionNamed, recordField } from '@/lib/expressions/compile';
import { toTime } from '@/lib/expressions/convert';
import { parseExpression, parseOrderings } from '@/lib/expressions/parse';
import { ValueError } from '@/lib/expressions/tree';
import { spelledNumber, textOf } from '@/lib/records/value';
import { Periods } from '@/lib/time/periods';
import { resolveMoment } from '@/lib/time/relative';
import { parseSpan } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import { aggregators } from '../../engine/aggregates';

/** Where an app would reject the event, a query has NULL. */
function orNull(work) {
  return (scope) => {
    try {
      return work(scope);
    } catch (error) {
      if (error instanceof ValueError) return null;
      throw error;
    }
  };
}

function lenient(expr, compilation) {
  if (expr.type !== 'call') return compile(expr, { field: recordField }, compilation);
  const args = expr.args.map((each) => lenient(each, compilation));
  // Only these can meet a value that is no condition, and the others are then still to be read.
  const operands = /^(AND|OR|NOT|IS TRUE)$/.test(expr.name) ? args.map((each) => asCondition(each, compilation)) : args;
  if (args.every(({ constant }) => constant)) return compile(expr, { field: recordField }, compilation);
  const { type, evaluate } = functionNamed(expr.name).compile(operands, compilation);
  return {
    type,
    text: expr.text,
    evaluate: orNull(/^[<>]=?$/.test(expr.name) ? asQueriesOrder(expr.name, evaluate, args) : evaluate),
  };
}

/** Two differences that docs/queries.md lists: a query leaves `007` out, and orders numbers past 2^53 as text. */
function asQueriesOrder(operator, evaluate, args) {
  return (scope) => {
    const values = args.map((each) => each.evaluate(scope));
    const [a, b] = values;
    if (values.every((value) => typeof value === 'string' && /^-?[1-9]\d{15,}$/.test(value)))
      return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<');
    const hasCode = values.some(
      (value, index) => typeof value === 'string' && !args[index].constant && spelledNumber(value) === undefined,
    );
    return hasCode && values.some((value) => typeof value === 'number') ? null : evaluate(scope);
  };
}

function asCondition(operand, compilation) {
  const not = (inner) => ({ ...functionNamed('NOT').compile([inner], compilation), text: operand.text });
  return { type: 'boolean', text: operand.text, evaluate: orNull(not(not(operand)).evaluate) };
}

function aggregateOver(expr, compilation) {
  const parts = [...expr.args, ...(expr.filter ? [expr.filter] : [])].map((part) => lenient(part, compilation));
  const standIn = (part, index) => (part.type === 'literal' ? part : { type: 'field', name: index, text: part.text });
  const program = compileAggregate(
    { ...expr, args: expr.args.map(standIn), filter: expr.filter && standIn(expr.filter, expr.args.length) },
    { field: ({ name }) => (expr.name === 'DURATION' ? asCondition(parts[name], compilation) : parts[name]) },
    compilation,
  );
  const [aggregator, input] = [aggregators[program.name], orNull(program.input)];
  return (scopes) => {
    const seen = new Set();
    const members = () => ({ add: (value) => !seen.has(value) && Boolean(seen.add(value)), take: () => [] });
    let state = null;
    for (const scope of scopes) {
      const value = input(scope);
      if (value !== null) state = aggregator.add(state, value, { time: +scope.record._time, ...compilation, members });
    }
    return state === null ? (aggregator.empty ?? null) : aggregator.result(state, program.share);
  };
}

function ascending(a, b) {
  const numbers = [a, b].map((value) => typeof value === 'number');
  if (numbers[0] || numbers[1]) return numbers[0] && numbers[1] ? a - b : numbers[0] ? -1 : 1;
  return Buffer.compare(Buffer.from(textOf(a)), Buffer.from(textOf(b)));
}

function sorted(scopes, terms) {
  return scopes.toSorted((one, other) => {
    for (const { evaluate, descending } of terms) {
      const [a, b] = [evaluate(one), evaluate(other)];
      const order = a === null || b === null ? +(a === null) - +(b === null) : ascending(a, b) * (descending ? -1 : 1);
      if (order !== 0) return order;
    }
    return 0;
  });
}

/** Answers a query one record at a time, with the engine's own expressions and aggregates, and nothing of the planner. */
export function referenceRows(records, query, now) {
  const zone = Zone.named(query.timeZone ?? 'UTC');
  const compilation = { zone, hash: String, canReject: false };
  const read = (text) => lenient(parseExpression(text), compilation);
  const timeField = read(query.time ?? '_time').evaluate;
  const timeOf = (scope) => (timeField(scope) === null ? undefined : toTime(timeField(scope), zone));
  const [from, to] = [query.from, query.to].map((moment) => moment && resolveMoment(moment, now, zone));
  const where = asCondition(read(query.where ?? 'TRUE'), compilation).evaluate;
  const scopes = records
    .map((record) => ({ record, now }))
    .filter((scope) => where(scope) && (from === undefined || timeOf(scope) >= from))
    .filter((scope) => (to === undefined || timeOf(scope) < to) && (!query.every || timeOf(scope) !== undefined));
  const orderings = query.orderBy ? parseOrderings(query.orderBy) : [];
  const finish = (rows) => JSON.parse(JSON.stringify(rows.slice(0, query.limit ?? 1000)));

  if (!query.measures) {
    const terms = [...orderings, ...parseOrderings('_time, _id')];
    const order = terms.map(({ expr, descending }) => ({ ...lenient(expr, compilation), descending }));
    const fields = query.fields.map((name) => [name, read(name).evaluate]);
    return finish(
      sorted(scopes, order).map((scope) => Object.fromEntries(fields.map(([name, of]) => [name, of(scope)]))),
    );
  }

  const periods = query.every && new Periods(parseSpan(query.every), zone);
  const keys = [
    ...(periods ? [['_time', (scope) => new Date(periods.start(periods.keyAt(timeOf(scope))))]] : []),
    ...(query.by ?? []).map((text) => [text, read(text).evaluate]),
  ];
  const groups = new Map(keys.length === 0 ? [['[]', []]] : []);
  for (const scope of scopes) {
    const key = JSON.stringify(keys.map(([, of]) => (of(scope) === null ? null : textOf(of(scope)))));
    groups.set(key, [...(groups.get(key) ?? []), scope]);
  }
  const bindings = {
    field: ({ name }) => ({ type: 'any', evaluate: (scope) => scope.record[name] }),
    aggregate(expr) {
      const over = aggregateOver(expr, compilation);
      return { type: 'any', evaluate: (scope) => over(scope.members) };
    },
  };
  const output = (expr) => compile(expr, bindings, compilation).evaluate;
  const measures = Object.entries(query.measures).map(([name, text]) => [name, output(parseExpression(text))]);
  const rows = [...groups.values()].map((members) => {
    const scope = { record: {}, members, now };
    for (const [name, of] of keys) {
      const values = members.map(of);
      scope.record[name] = values.find((value) => typeof value !== 'string') ?? values[0];
    }
    for (const [name, of] of measures) scope.record[name] = of(scope);
    return scope;
  });
  const order = [
    ...orderings.map(({ expr, descending }) => ({ evaluate: output(expr), descending })),
    ...keys.map(([name]) => ({ evaluate: (scope) => scope.record[name] })),
  ];
  const kept = rows.filter(output(parseExpression(query.having ?? 'TRUE')));
  return finish(sorted(kept, order).map(({ record }) => record));
}

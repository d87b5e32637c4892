import { Client, type ServerOptions } from '@/cli/client';
import { readDocument } from '@/cli/document';
import { printRows } from '@/cli/output';
import { warn } from '@/cli/terminal';
import { counted } from '@/lib/counted';
import { Problem, messageOf } from '@/lib/problem';
import type { Query, QueryResult } from '@/lib/query/schema';

export type QueryFlags = Omit<Query, 'dataset' | 'measures'> & { measure?: string[] };

/** `subject` is a dataset's name, or a query as JSON, `@FILE` or `-`. Flags are laid over it. */
export async function query(subject: string, { url, token, ...flags }: ServerOptions & QueryFlags): Promise<void> {
  const client = new Client({ url, token });
  const body = JSON.stringify({ ...(await readSubject(subject)), ...queryOfFlags(flags) });
  const result = await client.json<QueryResult>('POST', 'query', { body, type: 'application/json' });
  await printRows(result.rows);
  warningsOf(result).forEach(warn);
}

async function readSubject(subject: string): Promise<object> {
  const isFile = subject === '-' || subject.startsWith('@');
  if (!isFile && !subject.trimStart().startsWith('{')) return { dataset: subject };
  const text = isFile ? await readDocument(subject.replace(/^@/, '')) : subject;
  try {
    return JSON.parse(text) as object;
  } catch (error) {
    throw new Problem(400, `The query is not valid JSON: ${messageOf(error)}.`);
  }
}

export function queryOfFlags({ measure, by, fields, ...rest }: QueryFlags): Partial<Query> {
  return {
    ...rest,
    ...(measure && { measures: measuresOf(measure) }),
    ...(by && { by: by.flatMap(splitList) }),
    ...(fields && { fields: fields.flatMap(splitList) }),
  };
}

/** A measure with no name goes by its own text. An `=` inside an expression comes after a bracket or a quote. */
function measuresOf(flags: string[]): Record<string, string> {
  const measures = new Map<string, string>();
  for (const flag of flags) {
    const [, name = flag, expression = flag] = /^([^=('"<>!]+)=(.*)$/s.exec(flag) ?? [];
    if (measures.has(name.trim())) throw new Problem(400, `Two measures are named "${name.trim()}".`);
    measures.set(name.trim(), expression.trim());
  }
  return Object.fromEntries(measures);
}

/** Splits at commas, but not inside `BIN(price, 10)` or `"Weight, net"`. */
function splitList(list: string): string[] {
  return (list.match(/(?:"[^"]*"|\([^)]*\)|[^,])+/g) ?? []).map((item) => item.trim());
}

export function warningsOf({ rows, truncated, estimates = [], leftOut = {}, warnings = [] }: QueryResult): string[] {
  return [
    ...(truncated ? [`The result is cut short at ${counted(rows.length, 'row')}. Raise --limit for more.`] : []),
    ...estimates.map((name) => `${name} is an estimate.`),
    ...Object.entries(leftOut).map(
      ([field, count]) => `Left out ${counted(count, 'value')} of ${field}: not a number.`,
    ),
    ...warnings,
  ];
}

import type { StepSite } from '@/lib/connectors/kinds';
import { quoteField } from '@/lib/dashboards/fields';
import type { Format } from '@/lib/dashboards/measure';
import { parseExpression } from '@/lib/expressions/parse';
import { splitTemplate } from '@/lib/expressions/template';
import { ExpressionError, findAll, type AggregateName, type Expr } from '@/lib/expressions/tree';
import type { Role } from './facts';

/** What the definition tells of one `{{ }}` of a prompt. */
export interface Hole {
  name: string;
  subject: string;
  /** A `label` says whom the record is about, and `when` its time. */
  kind: 'figure' | 'change' | 'label' | 'when';
  role?: Role;
  format?: Format;
  /** The field that it shows as it is, or rounded, quoted for a query. */
  field?: string;
}

const ROLES: [Role, AggregateName[], RegExp][] = [
  ['variance', ['VAR_POP', 'VAR_SAMP'], /^(var|variance)$/],
  ['spread', ['STDDEV_POP', 'STDDEV_SAMP'], /^(sd|std|stdev|stddev|dev|deviation|sigma)$/],
  ['first', ['FIRST'], /^(open|opening|first|start|starting)$/],
  ['last', ['LAST'], /^(close|closing|last|end|ending|final)$/],
  ['high', ['MAX'], /^(high|highest|max|maximum|peak)$/],
  ['low', ['MIN'], /^(low|lowest|min|minimum)$/],
  ['mean', ['AVG'], /^(mean|avg|average)$/],
  ['median', ['MEDIAN'], /^median$/],
  ['total', ['SUM'], /^(total|sum)$/],
  ['count', ['COUNT', 'COUNT_DISTINCT'], /^(count|num)$/],
];
const FILLER = /^(pop|population|samp|sample|standard|ms|of)$/;
const CHANGE = /^(change|delta|diff|difference|growth)$/;
const SHORT_FORMS = new Map(
  Object.entries({
    temp: 'temperature',
    qty: 'quantity',
    amt: 'amount',
    vol: 'volume',
    avg: 'average',
    max: 'maximum',
    min: 'minimum',
  }),
);
const CURRENCIES = new Map(Object.entries({ $: 'USD', '€': 'EUR', '£': 'GBP', '¥': 'JPY', '₹': 'INR' }));
const UNIT = /^ ?(%|°[CF]?|(?:hPa|kPa|m\/s|km\/h|mph|km|cm|mm|kg|kWh|kW|MW|[KMGT]B|shares|units|degrees)(?!\p{L}))/u;

const wordsOf = (name: string): string[] =>
  (
    name
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).map((word) => SHORT_FORMS.get(word) ?? word);

const roleOfWords = (words: string[]): Role | undefined =>
  ROLES.find(([, , names]) => words.some((word) => names.test(word)))?.[0];

const subjectIn = (words: string[]): string =>
  words.filter((word) => !roleOfWords([word]) && !FILLER.test(word) && !CHANGE.test(word)).join(' ');

/** With any rounding taken off. The compiler reports what does not parse. */
function coreOf(text: unknown): Expr | undefined {
  try {
    let expr = parseExpression(String(text));
    while (expr.type === 'call' && expr.name === 'ROUND' && expr.args[0]) expr = expr.args[0];
    return expr;
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

function formatAround(before: string, after: string): Format | undefined {
  const [currency, unit] = [CURRENCIES.get(before.slice(-1)), UNIT.exec(after)?.[1]];
  return currency ? { currency } : unit ? { unit } : undefined;
}

function describe(text: string, format: Format | undefined, { summary }: StepSite): Hole {
  const shown = coreOf(text);
  const [field, ...others] = new Set(shown && findAll(shown, 'field').map(({ name }) => name));
  if (field === '_time' || field === '_end') {
    if (others.length === 0) return { name: field === '_time' ? 'Time' : 'End', subject: '', kind: 'when' };
  }
  if (field === undefined || others.length > 0) return { name: text.trim(), subject: '', kind: 'figure', format };

  const words = wordsOf(field);
  const isAsItIs = shown!.type === 'field';
  const isInMs = words.length > 1 && words.at(-1) === 'ms';
  const title = (isInMs ? words.slice(0, -1) : words).join(' ') || field;
  const name = title[0].toUpperCase() + title.slice(1);
  if (summary?.keyNames.includes(field)) return { name, subject: '', kind: 'label' };

  const made = summary && Object.hasOwn(summary.fields, field) ? coreOf(summary.fields[field]) : undefined;
  const aggregate = made?.type === 'aggregate' ? made : undefined;
  const role = aggregate ? ROLES.find(([, names]) => names.includes(aggregate.name))?.[0] : roleOfWords(words);
  const input = aggregate?.args[0]?.type === 'field' ? wordsOf(aggregate.args[0].name) : [];
  const isChange = words.some((word) => CHANGE.test(word));
  return {
    name,
    subject: subjectIn(words) || (role === 'count' ? title : subjectIn(input)),
    kind: isChange ? 'change' : 'figure',
    role: isChange ? undefined : role,
    format: isAsItIs && (isInMs || aggregate?.name === 'DURATION') ? 'duration' : format,
    field: isAsItIs ? quoteField(field) : undefined,
  };
}

/** In the order of the prompt. */
export function holesOf(prompt: string, site: StepSite): Hole[] {
  const parts = splitTemplate(prompt);
  const holes = parts.flatMap((text, at) =>
    at % 2 ? describe(text, formatAround(parts[at - 1], parts[at + 1]), site) : [],
  );
  // A bare open, high, low or close is a price's.
  const bare = holes.some(({ name }) => /^(Open|Clos(e|ing))/.test(name)) ? 'price' : 'value';
  for (const hole of holes)
    if (!hole.subject && (hole.kind === 'change' || (hole.role && hole.role !== 'total'))) hole.subject = bare;
  // “From 3 to 9 °C” gives the unit once.
  for (const hole of holes.filter(({ role }) => role && role !== 'variance' && role !== 'count'))
    hole.format ??= holes.find(({ subject, role, format }) => subject === hole.subject && role && format)?.format;
  return holes;
}

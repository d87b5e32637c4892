import { caseKeysIn, caseKindsOf, followsCases, followsStages } from '@/lib/dashboards/cases';
import { quoteField } from '@/lib/dashboards/fields';
import { ID_WORD, wordsIn } from '@/lib/dashboards/words';
import { type App, egressesOf, targetsOf } from '@/lib/definitions/app';
import type { DatasetInfo, FieldType } from '@/lib/link';
import type { Json, Query, QueryResult, QueryRow } from '@/lib/query/schema';

export interface FieldProfile {
  name: string;
  types: FieldType[];
  /** How many records have a value, and how many different values there are. */
  filled: number;
  distinct: number;
  /** From the earliest records. */
  sample: Json[];
  /** An app follows cases by it. */
  isKey: boolean;
  /** Each event of a case repeats it, as they do a loan's amount, so a sum would count it many times. */
  repeats: boolean;
  /** It only ever rises within a case, as a meter's reading does, so neither a sum nor an average means anything. */
  accumulates?: boolean;
  /** The kinds of event that have it, commonest first. */
  kinds: Json[];
  /** In a summary: how the app works it out. */
  formula?: string;
}

/** What is known of a dataset, from its records and from the app that writes it. */
export interface Profile extends Omit<DatasetInfo, 'fields'> {
  record: 'event' | 'case' | 'window' | 'overlapping window';
  /** Its cases can end, so some are open. */
  ends: boolean;
  /** Each record is a stay in a stage. */
  stays?: boolean;
  /** The field that says what kind of event each of a case's events is. */
  kindField?: string;
  /** Its app's, if that names one. */
  timeZone?: string;
  /** How little its times say, if they are not those of moments at which things happened. */
  dating?: 'days' | 'arrival';
  /** On how many days it has records, where `from` and `to` are not known. */
  days?: number;
  fields: FieldProfile[];
}

const NAMES_A_KIND = /^(event[._ ]?)?(type|kind|step|activity|action|stage|status)$|^event$/i;
const NAMES_A_CASE = /^(case|order|invoice)([._: ]?(id|no|number)|:concept:name)?$/i;
const FIELDS_MAX = 60;
const KINDS_MAX = 50;
const SAMPLE_ROWS = 2000;
/** Fewer cases than this could agree by chance. */
const CASES_TO_JUDGE = 5;

export async function profileOf(
  dataset: DatasetInfo,
  apps: App[],
  ask: (query: Query) => Promise<QueryResult>,
): Promise<Profile> {
  const fields = worthProfiling(dataset.fields);
  const names = fields.map(({ name }) => quoteField(name));
  const counts = names.flatMap((name, index) => [
    [`filled${index}`, `COUNT(${name})`],
    [`distinct${index}`, `COUNT(DISTINCT ${name})`],
  ]);
  const [{ rows: sample }, { rows: totals }] = await Promise.all([
    ask({ dataset: dataset.name, fields: ['_time', ...names], orderBy: '_time', limit: SAMPLE_ROWS }),
    ask({ dataset: dataset.name, measures: Object.fromEntries([['records', 'COUNT(*)'], ...counts]) }),
  ]);
  const counted = fields.map((field, index) => ({
    ...field,
    filled: Number(totals[0][`filled${index}`]),
    distinct: Number(totals[0][`distinct${index}`]),
  }));
  return profileFrom(dataset, apps, counted, sample);
}

export function worthProfiling<Field extends DatasetInfo['fields'][number]>(fields: Field[]): Field[] {
  return fields.filter(({ name, types }) => !name.startsWith('_') && !types.includes('list')).slice(0, FIELDS_MAX);
}

/** The dataset need not exist yet, where a file shows what it will hold. */
export function profileFrom(
  dataset: Omit<DatasetInfo, 'fields'>,
  apps: App[],
  fields: Pick<FieldProfile, 'name' | 'types' | 'filled' | 'distinct'>[],
  sample: QueryRow[],
): Profile {
  const { operation } = apps.flatMap(egressesOf).find(({ egress }) => egress.dataset === dataset.name) ?? {};
  const keys = caseKeysIn(caseKindsOf(apps), dataset.name);
  const kindField =
    operation || keys.length === 0 ? undefined : fields.find(({ name }) => NAMES_A_KIND.test(name))?.name;
  // With no context to say what a case is, a field's name may.
  const likelyKeys = keys.length > 0 ? keys : fields.flatMap(({ name }) => (NAMES_A_CASE.test(name) ? [[name]] : []));
  const ids = fields.map(({ name }) => name).filter((name) => ID_WORD.test(wordsIn(name).at(-1)!));
  const overlaps = typeof operation?.window === 'object' && operation.window.every !== undefined;
  return {
    ...dataset,
    record: !operation ? 'event' : followsCases(operation) ? 'case' : overlaps ? 'overlapping window' : 'window',
    timeZone: apps.find((app) => targetsOf(app, 'dataset').includes(dataset.name))?.timeZone,
    kindField,
    ends: operation?.complete !== undefined,
    stays: followsStages(operation),
    fields: fields.map(({ name, ...counts }) => ({
      name,
      ...counts,
      sample: sample.map((row) => row[name] ?? null).filter((value) => value !== null),
      isKey: keys.flat().includes(name),
      repeats: !operation && likelyKeys.some((key) => repeatsWithin(key, name, sample)),
      accumulates: !operation && ids.some((id) => risesWithin([id], name, sample)),
      kinds: kindField === undefined ? [] : kindsWith(name, kindField, sample),
      formula: operation && Object.hasOwn(operation.fields, name) ? String(operation.fields[name]) : undefined,
    })),
  };
}

function kindsWith(field: string, kindField: string, rows: QueryRow[]): Json[] {
  const kinds = rows.flatMap((row) => ((row[field] ?? null) === null ? [] : (row[kindField] ?? [])));
  const counts = new Map<Json, number>();
  for (const kind of kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts.keys()].slice(0, KINDS_MAX).toSorted((a, b) => counts.get(b)! - counts.get(a)!);
}

/** The field's values, for each case that has several. */
function valuesByCase(key: string[], field: string, rows: QueryRow[]): Json[][] {
  const cases = new Map<string, Json[]>();
  for (const row of rows.filter((each) => (each[field] ?? null) !== null)) {
    const id = JSON.stringify(key.map((part) => row[part]));
    if (!cases.has(id)) cases.set(id, []);
    cases.get(id)!.push(row[field]);
  }
  return [...cases.values()].filter((values) => values.length > 1);
}

function risesWithin(key: string[], field: string, rows: QueryRow[]): boolean {
  const several = typeof rows[0]?.[field] === 'number' ? valuesByCase(key, field, rows) : [];
  const rises = (values: Json[]): boolean => values.every((value, index) => index === 0 || value! > values[index - 1]!);
  return several.filter(({ length }) => length > 2).length >= CASES_TO_JUDGE && several.every(rises);
}

function repeatsWithin(key: string[], field: string, rows: QueryRow[]): boolean {
  const several = valuesByCase(key, field, rows);
  // A value that is the same everywhere, such as the 50 metres of each length, belongs to the event.
  const differs = new Set(several.map(([first]) => first)).size > 1;
  return several.length >= CASES_TO_JUDGE && differs && several.every((values) => new Set(values).size === 1);
}

import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import type { Json } from '@/lib/query/schema';

export const COMPARISONS = {
  default: 'Each tile’s own',
  previous: 'The period before',
  day: 'A day earlier',
  week: 'A week earlier',
  year: 'A year earlier',
  none: 'No comparison',
};

export type Comparison = keyof typeof COMPARISONS;

/** Keeps the records whose field has one of these values. */
export interface Filter {
  /** A name as records have it, with no quotes. */
  field: string;
  values: Json[];
}

export interface TileState {
  /** The value chosen at each level of the tile's hierarchy, from the top. */
  drill?: Json[];
  /** From 0. */
  page?: number;
}

/** The part of a URL that can be read without knowing the data. */
export interface Exploration {
  filters: Filter[];
  compare: Comparison;
  /** By the tile's index. */
  tiles: Record<number, TileState>;
}

const FILTER = 'f.';

/** Text stands as it is, unless it would be read as a number, a truth value or null. */
export function encodeValue(value: Json): string {
  return typeof value === 'string' && decodeValue(value) === value ? value : JSON.stringify(value);
}

export function decodeValue(text: string): Json {
  try {
    const value = JSON.parse(text) as Json;
    // 1e5 and 20 digits are codes: as numbers they would not be written back the same.
    return JSON.stringify(value) === text ? value : text;
  } catch {
    return text;
  }
}

export function readFilters(params: URLSearchParams): Filter[] {
  const keys = [...new Set(params.keys())].filter((key) => key.startsWith(FILTER) && key !== FILTER);
  return keys.map((key) => ({
    field: key.slice(FILTER.length),
    values: [...new Set(params.getAll(key))].map(decodeValue),
  }));
}

/** Throws a `Problem` if it makes no sense. */
export function readExploration(params: URLSearchParams): Exploration {
  const compare = params.get('compare') ?? 'default';
  if (!Object.hasOwn(COMPARISONS, compare)) {
    throw new Problem(400, `“${compare}” is not a comparison. Use one of ${Object.keys(COMPARISONS).join(', ')}.`);
  }
  const filters = readFilters(params);
  if (filters.flatMap(({ values }) => values).length > limits.filterValuesMax) {
    throw new Problem(400, `Filters take at most ${limits.filterValuesMax} values in all.`);
  }

  const tiles: Exploration['tiles'] = {};
  for (const key of new Set(params.keys())) {
    const [, part, index] = /^(drill|page)\.(\d{1,3})$/.exec(key) ?? [];
    if (!part) continue;
    const state = (tiles[Number(index)] ??= {});
    if (part === 'drill') state.drill = params.getAll(key).map(decodeValue);
    else state.page = readPage(params.get(key));
  }
  return { filters, compare: compare as Comparison, tiles };
}

/** A URL counts pages from 1, as people do. */
export function readPage(text: string | null): number {
  if (text === null) return 0;
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new Problem(400, `“${text}” is not a page. Pages count from 1.`);
  return Number(text) - 1;
}

/** A copy with these keys replaced. An empty list removes one. */
export function withParams(params: URLSearchParams, changes: Record<string, string[]>): URLSearchParams {
  const next = new URLSearchParams(params);
  // Other records make other pages, so every table goes back to its first.
  if (Object.keys(changes).some((key) => !key.startsWith('page'))) {
    for (const key of [...next.keys()]) if (/^page(\.|$)/.test(key)) next.delete(key);
  }
  for (const [key, values] of Object.entries(changes)) {
    next.delete(key);
    for (const value of values) next.append(key, value);
  }
  return next;
}

export function withFilter(params: URLSearchParams, { field, values }: Filter): URLSearchParams {
  return withParams(params, { [FILTER + field]: values.map(encodeValue) });
}

export function withValueToggled(params: URLSearchParams, field: string, value: Json): URLSearchParams {
  const [chosen, text] = [params.getAll(FILTER + field), encodeValue(value)];
  const values = chosen.includes(text) ? chosen.filter((other) => other !== text) : [...chosen, text];
  return withParams(params, { [FILTER + field]: values });
}

export function withRange(params: URLSearchParams, range: string | { from: string; to: string }): URLSearchParams {
  return withParams(
    params,
    typeof range === 'string'
      ? { range: [range], from: [], to: [] }
      : { range: [], from: [range.from], to: [range.to] },
  );
}

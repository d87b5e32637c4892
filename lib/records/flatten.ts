import { isFields, type Fields, type Value } from './value';

/** Visits each value that a dataset stores, under its dotted name. Lists stay whole. */
export function forEachLeaf(record: Fields, visit: (name: string, value: Value) => void, prefix = ''): void {
  for (const key in record) {
    const value = record[key];
    const name = prefix === '' ? key : dotted(prefix, key);
    if (isFields(value)) forEachLeaf(value, visit, name);
    else visit(name, value);
  }
}

/** Joined names are kept, because a newly joined string has to be hashed again at every look-up. */
const joined = new Map<string, Map<string, string>>();
let joinedCount = 0;
const JOINED_MAX = 20_000;

function dotted(prefix: string, key: string): string {
  let name = joined.get(prefix)?.get(key);
  if (name === undefined) {
    if (++joinedCount % JOINED_MAX === 0) joined.clear();
    name = `${prefix}.${key}`;
    joined.set(prefix, (joined.get(prefix) ?? new Map<string, string>()).set(key, name));
  }
  return name;
}

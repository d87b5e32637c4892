import { isFields, setField, type Fields, type Value } from './value';

/** Names, and list positions from 1. */
export type Path = readonly (string | number)[];

type Reader = (from: Value) => Value | undefined;

function keyReader(key: string): (from: Fields) => Value | undefined {
  if (key in Object.prototype) return (from) => (Object.hasOwn(from, key) ? from[key] : undefined);
  return (from) => from[key];
}

/** Reads `a.b.c` however the event spells it: nested, as one flat key, or partly each. */
export function pathReader(path: Path): (from: Fields) => Value {
  if (path.length === 1 && !(path[0] in Object.prototype)) {
    const [key] = path;
    return (from) => from[key] ?? null;
  }
  const readers: Reader[] = [];
  readers[path.length] = (value) => value;
  for (let start = path.length - 1; start >= 0; start--) {
    const step = path[start];
    if (typeof step === 'number') {
      const rest = readers[start + 1];
      readers[start] = (from) => (Array.isArray(from) && step <= from.length ? rest(from[step - 1]) : undefined);
      continue;
    }
    const ways: { first: (from: Fields) => Value | undefined; rest: Reader }[] = [];
    for (let end = start + 1; typeof path[end - 1] === 'string'; end++) {
      ways.push({ first: keyReader(path.slice(start, end).join('.')), rest: readers[end] });
    }
    readers[start] = (from) => {
      if (!isFields(from)) return undefined;
      for (const { first, rest } of ways) {
        const inner = first(from);
        const found = inner === undefined ? inner : rest(inner);
        if (found !== undefined) return found;
      }
      return undefined;
    };
  }
  const [read] = readers;
  return (from) => read(from) ?? null;
}

export type Writer = (into: Fields, value: Value) => void;

/**
 * Sets a dotted name wherever the event already spells it, so that hashing `customer.email` leaves no clear copy.
 * Changes `into` itself, but copies the objects inside it, which other steps may share.
 */
export function pathWriter(name: string): Writer {
  const parts = name.split('.');
  if (parts.length === 1) return (into, value) => setField(into, name, value);
  const writers: Writer[] = [];
  for (let start = parts.length - 1; start >= 0; start--) {
    const flat = parts.slice(start).join('.');
    const parents = parts.slice(start + 1).map((_, index) => parts.slice(start, start + index + 1).join('.'));
    writers[start] = (into, value) => {
      let written = Object.hasOwn(into, flat);
      if (written) setField(into, flat, value);
      for (let index = 0; index < parents.length; index++) {
        const parent = Object.hasOwn(into, parents[index]) ? into[parents[index]] : null;
        if (!isFields(parent)) continue;
        const copy = { ...parent };
        writers[start + index + 1](copy, value);
        setField(into, parents[index], copy);
        written = true;
      }
      if (written) return;
      // A parent that holds a plain value keeps it.
      if (parents.length === 0 || (Object.hasOwn(into, parents[0]) && into[parents[0]] !== null)) {
        return setField(into, flat, value);
      }
      const parent = {};
      writers[start + 1](parent, value);
      setField(into, parents[0], parent);
    };
  }
  return writers[0];
}

/** Copies a record with only, or without, the named fields and all that is inside them, lists of objects included. */
export function fieldFilter(names: readonly string[], mode: 'keep' | 'drop'): (from: Fields) => Fields {
  const named = new Set(names);
  const inside = new Map<string, string[]>();
  for (const name of names) {
    for (let dot = name.indexOf('.'); dot !== -1; dot = name.indexOf('.', dot + 1)) {
      inside.set(name.slice(0, dot), [...(inside.get(name.slice(0, dot)) ?? []), name.slice(dot + 1)]);
    }
  }
  const innerFilters = new Map<string, (from: Fields) => Fields>();
  const keeps = mode === 'keep';

  function isNamed(key: string): boolean {
    for (let dot = key.indexOf('.'); dot !== -1; dot = key.indexOf('.', dot + 1)) {
      if (named.has(key.slice(0, dot))) return true;
    }
    return named.has(key);
  }

  function filterInside(key: string, value: Value): Value {
    if (Array.isArray(value)) return value.map((item) => filterInside(key, item));
    if (!isFields(value)) return keeps ? null : value;
    if (!innerFilters.has(key)) innerFilters.set(key, fieldFilter(inside.get(key)!, mode));
    return innerFilters.get(key)!(value);
  }

  return (from) => {
    const copy: Fields = {};
    for (const key in from) {
      if (isNamed(key)) {
        if (keeps) setField(copy, key, from[key]);
      } else if (inside.has(key)) setField(copy, key, filterInside(key, from[key]));
      else if (!keeps) setField(copy, key, from[key]);
    }
    return copy;
  };
}

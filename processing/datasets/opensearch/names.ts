import { createHash } from 'node:crypto';
import type { Generation } from '../dataset-store';

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Index names take few characters and no capitals. Where that changes a name, a digest keeps it apart from others. */
function part(name: string, lengthMax: number): string {
  const safe = name
    .toLowerCase()
    .replace(/^_|[^a-z0-9_.-]/g, '-')
    .slice(0, lengthMax);
  return safe === name ? name : `${safe}~${digest(name).slice(0, 12)}`;
}

/** The names of one installation's indexes and aliases. No dataset's starts with `_`, so ours do. */
export class Names {
  /** Holds the store's identity, and a note of each generation that was made. */
  readonly about: string;
  readonly everyIndex: string;

  constructor(private readonly prefix: string) {
    this.about = `${prefix}._about`;
    this.everyIndex = `${prefix}._rows.*`;
  }

  /** What queries and other tools read. */
  alias(dataset: string): string {
    return `${this.prefix}.${part(dataset, 100)}`;
  }

  index(generation: Generation): string {
    return this.ofGeneration('_rows', generation);
  }

  /** Rows are written to an alias, because a write to a dropped index's own name would make it again. */
  writeAlias(generation: Generation): string {
    return this.ofGeneration('_write', generation);
  }

  private ofGeneration(kind: string, { dataset, run }: Generation): string {
    return `${this.prefix}.${kind}.${part(dataset, 100)}@${part(run, 40)}`;
  }
}

import { CURRENCIES, MONEY_TEXT } from '@/lib/imports/money';
import type { FieldFacts, FileProfile, PersonalKind } from '@/lib/imports/profile';
import { limits } from '@/lib/limits';
import type { Json, QueryRow } from '@/lib/query/schema';
import { forEachLeaf } from '@/lib/records/flatten';
import { spelledNumber, textOf, type Fields, type Value } from '@/lib/records/value';
import { DistinctCount, Uniqueness, quickHash } from './hashes';
import { TimeSpellings } from './time-spellings';

const EXAMPLES = 4;
const EXAMPLE_LENGTH_MAX = 80;
/** An email address is personal even once among a million values, so all are searched. The others go by the first few. */
const LOOKED_AT = 1000;
const EMAIL = /[\p{L}\d]@[\p{L}\d-]{1,63}\.\p{L}{2}/u;
const LOOKS: [PersonalKind, (text: string) => boolean][] = [
  ['card', (text) => /^[3-6](?:[ -]?\d){14,15}$/.test(text) && hasCheckDigit(text.replace(/\D/g, ''))],
  ['account', (text) => /^[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?$|^\d{3}-\d\d-\d{4}$/.test(text)],
  ['ip', (text) => /^(?:\d{1,3}\.){3}\d{1,3}$|^(?:[\da-f]{1,4}:){3,7}[\da-f:]+$/i.test(text)],
  ['phone', (text) => /^\+\d(?:[ ()-]{0,2}\d){7,14}$|^\(?\d{3}\)?[ -]\d{3}-\d{4}$/.test(text)],
];

/** Luhn's. */
function hasCheckDigit(digits: string): boolean {
  const worth = (digit: string, index: number): number => (index % 2 === 0 ? +digit : +'0246813579'[+digit]);
  return [...digits].reverse().reduce((sum, digit, index) => sum + worth(digit, index), 0) % 10 === 0;
}

class FieldProfiler {
  private readonly counts = { filled: 0, numbers: 0, booleans: 0, lists: 0 };
  private readonly examples = new Set<string>();
  private readonly distinct = new DistinctCount();
  private readonly uniqueness: Uniqueness;
  private readonly times: TimeSpellings;
  private readonly looks = new Map<PersonalKind, number>();
  private readonly signs = new Map<string, number>();
  private hasEmail = false;
  private least = Infinity;
  private most = -Infinity;

  constructor(
    private readonly name: string,
    room: { left: number },
  ) {
    this.uniqueness = new Uniqueness(room);
    this.times = new TimeSpellings(name);
  }

  add(value: NonNullable<Value>): void {
    const { counts } = this;
    const text = textOf(value);
    if (text === '') return;
    const hash = quickHash(text);
    counts.filled++;
    this.distinct.add(hash);
    this.uniqueness.add(hash);
    if (this.examples.size < EXAMPLES) this.examples.add(text.slice(0, EXAMPLE_LENGTH_MAX));
    if (counts.filled <= LOOKED_AT) {
      for (const [kind, fits] of LOOKS) if (fits(text)) this.looks.set(kind, (this.looks.get(kind) ?? 0) + 1);
    }

    const number = typeof value === 'number' ? value : spelledNumber(text);
    if (number !== undefined) {
      counts.numbers++;
      this.least = Math.min(this.least, number);
      this.most = Math.max(this.most, number);
      this.times.addNumber(number);
    } else if (typeof value === 'boolean') counts.booleans++;
    else {
      if (Array.isArray(value)) counts.lists++;
      this.hasEmail ||= text.includes('@') && EMAIL.test(text);
      this.times.addText(text);
      const sign = MONEY_TEXT.exec(text)?.[1];
      if (sign) this.signs.set(sign, (this.signs.get(sign) ?? 0) + 1);
    }
  }

  facts(rows: number, isWhole: boolean): FieldFacts {
    const { filled, numbers } = this.counts;
    const isUnique = isWhole && filled === rows && this.uniqueness.holds();
    const [looks] = [...this.looks].find(([, count]) => count * 2 > Math.min(filled, LOOKED_AT)) ?? [];
    const [sign] = [...this.signs].find(([, count]) => count + numbers === filled) ?? [];
    return {
      name: this.name,
      ...this.counts,
      distinct: isUnique ? filled : Math.min(filled, this.distinct.value),
      isUnique,
      isCounter: isUnique && this.least <= 1 && this.most - this.least + 1 === rows,
      examples: [...this.examples],
      ...this.times.facts(filled),
      looks: this.hasEmail ? 'email' : looks,
      currency: sign && CURRENCIES[sign],
    };
  }
}

/** Sees every row of a file once, in memory that does not grow past its limits. */
export class Profiler {
  private readonly fields = new Map<string, FieldProfiler>();
  private readonly room = { left: limits.profileHashesMax as number };
  private readonly sample: QueryRow[] = [];
  private sampleBytes = 0;
  private rows = 0;
  private unreadable = 0;

  add(event: Fields | undefined, bytes: number): void {
    if (!event) return void this.unreadable++;
    this.rows++;
    const isSampled = this.rows <= limits.profileRowsMax && this.sampleBytes < limits.profileRowsBytesMax;
    const row: [string, Json][] = [];
    forEachLeaf(event, (name, value) => {
      if (!this.fields.has(name) && this.fields.size < limits.profileFieldsMax)
        this.fields.set(name, new FieldProfiler(name, this.room));
      if (value !== null) this.fields.get(name)?.add(value);
      if (isSampled) row.push([name, value as Json]);
    });
    if (!isSampled) return;
    this.sample.push(Object.fromEntries(row));
    this.sampleBytes += bytes;
  }

  finish(isWhole: boolean): FileProfile {
    const { rows, unreadable, sample } = this;
    return {
      rows,
      unreadable,
      isWhole,
      sample,
      fields: [...this.fields.values()].map((each) => each.facts(rows, isWhole)),
    };
  }
}

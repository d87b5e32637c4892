import { phraseOf } from '@/lib/dashboards/words';
import type { FieldFacts, PersonalKind } from '@/lib/imports/profile';

export type Protection = 'keep' | 'hash' | 'mask' | 'drop';

export interface Concern {
  /** What the field seems to hold. */
  what: string;
  /** A hash can still be counted and grouped. What nobody counts is dropped. */
  safe: Protection;
}

const PEOPLE = 'customer|client|user|patient|employee|contact|person|member|buyer|guest|applicant|student|cardholder';

const CONCERNS: [kind: PersonalKind | undefined, name: RegExp, concern: Concern][] = [
  [
    undefined,
    /\b(password|passwd|pwd|secret|api key|access token|cvv|cvc)( hash)?$/,
    { what: 'Secrets', safe: 'drop' },
  ],
  ['card', /\b(card|card (number|no)|credit card)$/, { what: 'Card numbers', safe: 'drop' }],
  ['email', /\be ?mail( address)?$/, { what: 'Email addresses', safe: 'hash' }],
  ['phone', /\b(phone|telephone|mobile|tel|msisdn)( number| no)?$/, { what: 'Phone numbers', safe: 'hash' }],
  ['ip', /\bip( address| addr)?$/, { what: 'IP addresses', safe: 'hash' }],
  [
    'account',
    /\b(iban|ssn|social security|passport|national id|tax id|bank account)( number| no)?$/,
    { what: 'Account or identity numbers', safe: 'hash' },
  ],
  [
    undefined,
    new RegExp(`\\b(first|last|full|given|family|middle|sur|${PEOPLE}) ?name$`),
    { what: 'People’s names', safe: 'hash' },
  ],
  [undefined, /\b(address|street)( line)? ?\d?$/, { what: 'Addresses', safe: 'drop' }],
  [undefined, /\b(dob|birth ?(date|day)|date of birth)$/, { what: 'Dates of birth', safe: 'drop' }],
];

/** By the field's values, or else by its name. */
export function concernOver(field: FieldFacts, all: FieldFacts[]): Concern | undefined {
  const phrase = phraseOf(field.name);
  // Beside an email address, a plain `name` is a person's.
  const words =
    phrase === 'name' && all.some(({ looks }) => looks === 'email' || looks === 'phone') ? 'full name' : phrase;
  const found =
    CONCERNS.find(([kind]) => kind && kind === field.looks) ??
    CONCERNS.find(([, name]) => name.test(words) && field.booleans < field.filled);
  return found && (field.lists > 0 ? { ...found[2], safe: 'drop' } : found[2]);
}

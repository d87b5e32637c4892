import type { Fact, Role } from '../facts';

export interface Span {
  start: number;
  end: number;
}

const SENTENCE_END = /[.!?](?=\s|$)|\n/g;
const CLAUSE_END =
  /[.!?;,](?=\s|$)|\n| [–—-] |\b(?:and|but|while|whereas|although|though|as|with|despite|after|before|then|und|et|y)\b/gi;

function around(text: string, at: number, ends: RegExp): Span {
  const span = { start: 0, end: text.length };
  for (const { index, 0: found } of text.matchAll(ends)) {
    if (index >= at) return { ...span, end: index };
    span.start = Math.min(index + found.length, at);
  }
  return span;
}

export const sentenceAround = (text: string, at: number): Span => around(text, at, SENTENCE_END);
export const clauseAround = (text: string, at: number): Span => around(text, at, CLAUSE_END);

export const isWithin = (inner: Span, { start, end }: Span): boolean => inner.start >= start && inner.start < end;

export interface Mention extends Span {
  subject: string;
}

/** Where the text names the facts' subjects, in order. Of two names in one place, the longer counts. */
export function mentionsIn(text: string, facts: Fact[]): Mention[] {
  const subjects = [...new Set(facts.flatMap(({ subject }) => subject || []))].sort((a, b) => b.length - a.length);
  if (subjects.length === 0) return [];
  const names = subjects.map(
    (subject) => `(${subject.replace(/(?<=...)s$/, '').replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}s?)`,
  );
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${names.join('|')})(?![\p{L}\p{N}])`, 'giu');
  return [...text.matchAll(pattern)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    subject: subjects[match.slice(1).findIndex(Boolean)],
  }));
}

/** How prose names a role. */
export const ROLE_WORDS: [Role, string][] = [
  ['first', 'open|opened|opening|started|starting|began'],
  ['last', 'close|closed|closing|ended|ending|finished'],
  ['high', 'high|highest|peak|peaked|peaking|maximum'],
  ['low', 'low|lowest|minimum|bottomed'],
  ['mean', 'average|averaged|averaging|mean'],
];

export const rolesIn = (words: string): Role[] =>
  ROLE_WORDS.flatMap(([role, names]) => (new RegExp(String.raw`\b(${names})\b`, 'i').test(words) ? role : []));

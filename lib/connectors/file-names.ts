import { RE2JS } from 're2js';
import { z } from 'zod';

/** The start of files' names. It cannot climb out of its connection's folder. */
export const namePrefix = z
  .string()
  .max(500)
  .refine(
    (prefix) => !/^\/|\/\/|[\\\p{Cc}]|(?:^|\/)\.\.?(?:\/|$)/u.test(prefix),
    'Write it as in exports/2026/, with no “/” at the start, and no “\\”, “.” or “..” for a folder.',
  );

export const bucketFields = {
  bucket: z
    .string()
    .regex(/^[a-z0-9][\w.-]{1,220}[a-z0-9]$/i, 'Give only the bucket’s name, such as acme-exports.')
    .describe('The bucket’s name.'),
  folder: namePrefix.optional().describe('Keeps sources and egresses inside this folder of the bucket.'),
};

const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** Takes `*`, `**`, `?` and `{a,b}`. A pattern with no `/` goes by the name alone, in any folder. */
export function patternMatcher(pattern: string): (name: string) => boolean {
  const translate = (text: string): string =>
    text.replace(/\*\*\/|\*\*|\{[^{}]*\}|./gsu, (part) => {
      if (!/^\{.*\}$/s.test(part)) return WILDCARDS[part] ?? RE2JS.quote(part);
      return `(?:${part.slice(1, -1).split(',').map(translate).join('|')})`;
    });
  const compiled = RE2JS.compile(translate(pattern.includes('/') ? pattern : `**/${pattern}`), RE2JS.DOTALL);
  return (name) => compiled.matches(name);
}

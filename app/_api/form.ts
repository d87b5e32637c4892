import type { z } from 'zod';
import { report } from '@/app/_api/errors';
import { Problem } from '@/lib/problem';

/** The schema's messages are shown as they are, so it must word them for people. */
export function readForm<Schema extends z.ZodType>(schema: Schema, form: FormData): z.output<Schema> {
  const parsed = schema.safeParse(Object.fromEntries(form));
  if (!parsed.success) throw new Problem(400, parsed.error.issues.map(({ message }) => message).join(' '));
  return parsed.data;
}

/** What went wrong, if anything. An action must return that, since Next.js hides the message of what it throws. */
export async function failureOf(work: () => Promise<void>): Promise<string | undefined> {
  try {
    await work();
  } catch (error) {
    return report(error).detail;
  }
}

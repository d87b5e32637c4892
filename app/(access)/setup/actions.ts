'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import type { Refusal } from '@/app/(access)/credentials-form';
import { failureOf, readForm } from '@/app/_api/form';
import { startSession } from '@/app/_api/sessions';
import { setUpAdmin } from '@/lib/control/access/setup';
import { limits } from '@/lib/limits';

const setupForm = z
  .object({
    token: z.string(),
    email: z.email('Enter an email address, such as ada@example.com.'),
    password: z
      .string(`A password has ${limits.passwordLengthMin} to ${limits.passwordLengthMax} characters.`)
      .min(limits.passwordLengthMin)
      .max(limits.passwordLengthMax),
    repeated: z.string(),
  })
  // No email can reset it, so a slip of the finger here would lock the only admin out.
  .refine(({ password, repeated }) => password === repeated, 'The two passwords differ.');

export async function setUp(_: Refusal | null, form: FormData): Promise<Refusal> {
  const error = await failureOf(async () => {
    const { token, email, password } = readForm(setupForm, form);
    await setUpAdmin(token, { email, password });
    await startSession({ email, password }, await headers());
  });
  return error ? { error, email: String(form.get('email')) } : redirect('/');
}

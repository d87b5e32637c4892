'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import type { Refusal } from '@/app/(access)/credentials-form';
import { returnPath } from '@/app/(access)/sign-in/return-path';
import { failureOf, readForm } from '@/app/_api/form';
import { startSession } from '@/app/_api/sessions';
import { limitAttempts } from '@/lib/control/access/attempts';
import { emailAddress } from '@/lib/control/access/people';

const signInForm = z.object({
  email: emailAddress,
  password: z.string('Enter your password.'),
});

export async function signIn(_: Refusal | null, form: FormData): Promise<Refusal> {
  const error = await failureOf(async () => {
    const credentials = readForm(signInForm, form);
    await limitAttempts(credentials.email, async () => startSession(credentials, await headers()));
  });
  return error ? { error, email: String(form.get('email')) } : redirect(returnPath(form.get('next')));
}

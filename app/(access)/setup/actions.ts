'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import type { Refusal } from '@/app/(access)/credentials-form';
import { newPasswordForm } from '@/app/(access)/new-password';
import { failureOf, readForm } from '@/app/_api/form';
import { startSession } from '@/app/_api/sessions';
import { emailAddress } from '@/lib/control/access/people';
import { setUpAdmin } from '@/lib/control/access/setup';

const setupForm = newPasswordForm.safeExtend({ token: z.string(), email: emailAddress });

export async function setUp(_: Refusal | null, form: FormData): Promise<Refusal> {
  const error = await failureOf(async () => {
    const { token, email, password } = readForm(setupForm, form);
    await setUpAdmin(token, { email, password });
    await startSession({ email, password }, await headers());
  });
  return error ? { error, email: String(form.get('email')) } : redirect('/');
}

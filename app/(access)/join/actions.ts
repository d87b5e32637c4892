'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import type { Refusal } from '@/app/(access)/credentials-form';
import { newPasswordForm } from '@/app/(access)/new-password';
import { failureOf, readForm } from '@/app/_api/form';
import { startSession } from '@/app/_api/sessions';
import { setPasswordByLink } from '@/lib/control/access/links';

const joinForm = newPasswordForm.safeExtend({ token: z.string() });

export async function join(_: Refusal | null, form: FormData): Promise<Refusal> {
  const error = await failureOf(async () => {
    const { token, password } = readForm(joinForm, form);
    await startSession({ email: await setPasswordByLink(token, password), password }, await headers());
  });
  return error ? { error, email: String(form.get('email')) } : redirect('/');
}

'use server';

import { z } from 'zod';
import { newPasswordForm } from '@/app/(access)/new-password';
import { failureOf, readForm } from '@/app/_api/form';
import { requireCaller } from '@/app/_api/page';
import { changePassword } from '@/lib/control/access/passwords';
import { limits } from '@/lib/limits';

const passwordForm = newPasswordForm.safeExtend({
  current: z.string('Enter your current password.').max(limits.passwordLengthMax),
});

export async function changeOwnPassword(_: unknown, form: FormData): Promise<{ failure?: string }> {
  const caller = await requireCaller('account');
  const failure = await failureOf(async () => {
    const { current, password } = readForm(passwordForm, form);
    await changePassword(caller, current, password);
  });
  return { failure };
}

import { z } from 'zod';
import { limits } from '@/lib/limits';

export const newPasswordForm = z
  .object({
    password: z
      .string(`A password has ${limits.passwordLengthMin} to ${limits.passwordLengthMax} characters.`)
      .min(limits.passwordLengthMin)
      .max(limits.passwordLengthMax),
    repeated: z.string(),
  })
  // No email can reset it, so a slip of the finger here would lock its owner out.
  .refine(({ password, repeated }) => password === repeated, 'The two passwords differ.');

import { z } from 'zod';
import { connectionFields } from './common';

export const smtpConnection = z.strictObject({ ...connectionFields, type: z.literal('smtp') });

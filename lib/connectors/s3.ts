import { z } from 'zod';
import { connectionFields } from './common';

export const s3Connection = z.strictObject({ ...connectionFields, type: z.literal('s3') });

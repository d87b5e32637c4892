import { z } from 'zod';
import { connectionFields } from './common';

export const gcsConnection = z.strictObject({ ...connectionFields, type: z.literal('gcs') });

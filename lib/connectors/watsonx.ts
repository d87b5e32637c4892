import { z } from 'zod';
import { connectionFields } from './common';

export const watsonxConnection = z.strictObject({ ...connectionFields, type: z.literal('watsonx') });

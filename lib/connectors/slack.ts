import { z } from 'zod';
import { connectionFields } from './common';

export const slackConnection = z.strictObject({ ...connectionFields, type: z.literal('slack') });

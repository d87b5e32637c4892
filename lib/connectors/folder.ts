import { z } from 'zod';
import { connectionFields } from './common';

export const folderConnection = z.strictObject({ ...connectionFields, type: z.literal('folder') });

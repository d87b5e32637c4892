import { z } from 'zod';
import { connectionFields } from './common';

export const teamsConnection = z.strictObject({ ...connectionFields, type: z.literal('teams') });

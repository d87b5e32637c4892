import { z } from 'zod';
import { connectionFields, connectionName, sourceFields } from './common';

export const httpConnection = z.strictObject({ ...connectionFields, type: z.literal('http') });

export const httpSource = z.strictObject({
  ...sourceFields,
  type: z.literal('http'),
  connection: connectionName('http'),
});

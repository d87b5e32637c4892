import { z } from 'zod';
import { connectionFields, connectionName, sourceFields } from './common';

export const postgresConnection = z.strictObject({ ...connectionFields, type: z.literal('postgres') });

export const postgresSource = z.strictObject({
  ...sourceFields,
  type: z.literal('postgres'),
  connection: connectionName('postgres'),
});

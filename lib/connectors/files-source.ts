import { z } from 'zod';
import { connectionName, sourceFields } from './common';

export const filesSource = z.strictObject({
  ...sourceFields,
  type: z.literal('files'),
  connection: connectionName('folder', 's3', 'gcs'),
});

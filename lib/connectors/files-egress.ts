import { z } from 'zod';
import { connectionName } from './common';
import type { DestinationKind } from './kinds';

const schema = z.strictObject({ connection: connectionName('folder', 's3', 'gcs') });

export const files = {
  schema,
  takesHistory: () => false,
  compile: () => (scope) => scope.record,
} satisfies DestinationKind<typeof schema>;

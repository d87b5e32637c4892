import { z } from 'zod';
import { connectionName } from './common';
import type { EnricherKind } from './kinds';

const schema = z.strictObject({ connection: connectionName('http') });

export const http = {
  schema,
  compile: () => () => null,
} satisfies EnricherKind<typeof schema>;

import { z } from 'zod';
import { connectionName } from './common';
import type { DestinationKind } from './kinds';

const schema = z.strictObject({ connection: connectionName('slack', 'teams', 'smtp') });

export const message = {
  schema,
  takesHistory: () => false,
  compile: () => (scope) => scope.record,
} satisfies DestinationKind<typeof schema>;

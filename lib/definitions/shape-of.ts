import { z } from 'zod';
import type { Shape } from './shape';

/** Call this on the server and pass on the result. It is the input view, in which a key with a default is optional. */
export function shapeOf(schema: z.ZodType): Shape {
  return JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: 'input' }))) as Shape;
}

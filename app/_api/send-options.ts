import { z } from 'zod';
import { parseWith } from '@/lib/definitions/issues';
import { limits } from '@/lib/limits';
import type { SendOptions } from '@/lib/link';

const key = z.string().min(1).max(limits.requestKeyLengthMax);

const sendHeaders = z
  .object({
    'Idempotency-Key': key.optional(),
    'Streamgauge-File': key.optional(),
    'Streamgauge-File-More': z.enum(['true', 'false']).optional(),
  })
  .refine((given) => (given['Streamgauge-File'] === undefined) === (given['Streamgauge-File-More'] === undefined), {
    error: 'The headers Streamgauge-File and Streamgauge-File-More go together.',
  });

export function readSendOptions(headers: Headers): SendOptions {
  const names = Object.keys(sendHeaders.shape);
  const given = parseWith(sendHeaders, Object.fromEntries(names.map((name) => [name, headers.get(name) ?? undefined])));
  const id = given['Streamgauge-File'];
  return {
    idempotencyKey: given['Idempotency-Key'],
    file: id === undefined ? undefined : { id, more: given['Streamgauge-File-More'] === 'true', history: true },
  };
}

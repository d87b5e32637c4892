import type { Value } from '@/lib/records/value';
import { parseEvent } from '../../engine/parse-event';
import type { Reply } from './exchange';
import { CallFailed } from './failure';

/** Read as an event is, so that whole numbers past 2^53 keep their digits. */
export const parseJson = (text: string): Value => parseEvent(`{"value":${text}}`).value;

/** An empty reply is NULL. Many services send JSON under another Content-Type, so that is not asked. */
export function readJson({ body, headers, status }: Reply, label: string): Value {
  const text = new TextDecoder().decode(body).trim();
  try {
    return text === '' ? null : parseJson(text);
  } catch {
    throw new CallFailed(`${label} sent ${headers.get('content-type') ?? 'a reply'} that is not JSON.`, status);
  }
}

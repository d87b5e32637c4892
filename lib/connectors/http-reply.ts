import { Compiler } from '@/lib/apps/compiler';
import type { Report } from '@/lib/definitions/kinds';
import { recordField } from '@/lib/expressions/compile';
import type { Environment, Scope } from '@/lib/expressions/compiled';
import { isFields, type Value } from '@/lib/records/value';
import { Zone } from '@/lib/time/zone';
import type { CallCompiler } from './http-call';

/** Enough to find what is wrong with an expression. */
export const FOR_CHECKING: Environment = { zone: Zone.named('UTC'), hash: () => '…' };

/** For expressions that read a reply and not an event. With no `report`, they have been checked before. */
export function replyCompiler(environment: Environment, report: Report = () => undefined): CallCompiler {
  const compiler = new Compiler(environment, report);
  return { report, expression: (place, text) => compiler.expression(place, text, { field: recordField }).evaluate };
}

/** A name is a field of the reply. `reply` is the whole of it, which is how to read one that is a list. */
export function replyScope(reply: Value, now: number): Scope {
  return { record: { reply, ...(isFields(reply) && reply) }, now };
}

import type { z } from 'zod';
import type { Operation, Place } from '@/lib/definitions/app';
import type { Egress } from '@/lib/definitions/egress';
import type { Report } from '@/lib/definitions/kinds';
import type { ExpressionText } from '@/lib/definitions/values';
import type { Evaluate } from '@/lib/expressions/compiled';
import type { Filled } from '@/lib/expressions/template';
import type { Fields, Value } from '@/lib/records/value';

/** Compiles what a step's settings hold, over the record at hand. Places start at those settings. */
export interface StepCompiler {
  expression(place: Place, text: ExpressionText): Evaluate;
  template(place: Place, text: string): Evaluate<Filled>;
  report: Report;
}

/** An egress to an outside system. */
export interface DestinationKind<Schema extends z.ZodType<{ connection: string }>> {
  schema: Schema;
  /** Whether it also gets what comes of loading history. No destination gets anything again in a rebuild. */
  takesHistory(settings: z.infer<Schema>): boolean;
  /** Makes what is sent, as plain JSON, from a record that has been transformed. A `ValueError` rejects the event. */
  compile(settings: z.infer<Schema>, compiler: StepCompiler): Evaluate<Fields>;
}

/** Where an `enrich` step stands. On an ingress it has no egress, and for events no summary. */
export interface StepSite {
  timeZone: string;
  egress?: Pick<Egress, 'dataset' | 'transformer'>;
  summary?: Pick<Operation, 'fields' | 'window'> & { keyNames: string[] };
}

/** An `enrich` step. */
export interface EnricherKind<Schema extends z.ZodType> {
  schema: Schema;
  /** Makes the question to ask about a record, as plain JSON. For NULL nothing is asked, and the answer is NULL. */
  compile(settings: z.infer<Schema>, compiler: StepCompiler, site: StepSite): Evaluate<Value>;
}

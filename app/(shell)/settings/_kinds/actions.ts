'use server';

import { z } from 'zod';
import { readSubmission, type Submission, withTypedSecrets } from '@/app/(shell)/_editor/submission';
import { report } from '@/app/_api/errors';
import { requireCaller } from '@/app/_api/page';
import type { SourceTrial } from '@/lib/calls/connectors';
import { audit } from '@/lib/control/audit';
import { definitionNamed } from '@/lib/control/changes';
import { counted } from '@/lib/counted';
import { formatFigure } from '@/lib/dashboards/format';
import type { Dataset } from '@/lib/definitions/dataset';
import { parseWith } from '@/lib/definitions/issues';
import type { Definition } from '@/lib/definitions/kinds';
import { resolveMeasure } from '@/lib/definitions/named-measures';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export type Trial = (Pick<SourceTrial, 'found'> & Partial<SourceTrial>) | { failure: string };

async function tryMeasures({ name: dataset, measures }: Dataset): Promise<Trial> {
  const { worker, timeZone } = host();
  const named = Object.entries(measures).map(([name, { label = name, format, expression }], index) => ({
    key: `m${index}`,
    label,
    format,
    expression: resolveMeasure(expression, measures).expression,
  }));
  const asked = Object.fromEntries(named.map(({ key, expression }) => [key, expression]));
  const { rows, warnings } = await worker.query({ dataset, measures: { ...asked, all: 'COUNT(*)' } });
  const row = rows.at(0) ?? {};
  const figures = named.map(({ key, label, format }) => [label, formatFigure(row[key] ?? null, format, timeZone)]);
  const found = `Worked out over ${counted(Number(row.all ?? 0), 'record')}.`;
  return { found, samples: figures.length > 0 ? [Object.fromEntries(figures)] : [], warnings };
}

function trialOf(definition: Definition): Promise<Trial> {
  if (definition.kind === 'connection') return host().worker.testConnection(definition);
  if (definition.kind === 'source') return host().worker.testSource(definition);
  if (definition.kind === 'dataset') return tryMeasures(definition);
  throw new Problem(400, `There is no test for the kind ${definition.kind}.`);
}

/** Tries what is in the form, saved or not. As with any change, a connection needs an admin. */
export async function testDraft(submission: Submission): Promise<Trial> {
  const caller = await requireCaller('edit');
  try {
    const loaded = readSubmission(submission, caller);
    const { kind, name } = loaded.definition;
    if (kind === 'connection') await audit(caller, 'connection.test', name);
    return await withTypedSecrets(loaded, submission, caller, () => trialOf(loaded.definition));
  } catch (error) {
    const { detail, status, errors } = report(error);
    return { failure: status === 400 && errors ? 'Mend what is marked, and test again.' : detail };
  }
}

export async function pauseSource(name: string, paused: boolean): Promise<void> {
  const caller = await requireCaller('edit');
  const { id } = await definitionNamed('source', parseWith(z.string(), name));
  await host().worker.setPaused(id, parseWith(z.boolean(), paused));
  await audit(caller, paused ? 'source.pause' : 'source.resume', name);
}

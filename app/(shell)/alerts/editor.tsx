'use client';

import type { ReactNode } from 'react';
import { EditorFrame } from '@/app/(shell)/_editor/frame';
import type { EditorKit } from '@/app/(shell)/_editor/kit';
import { useDraft } from '@/app/(shell)/_editor/use-draft';
import { BacktestCard } from '@/app/(shell)/alerts/backtest-card';
import { SchemaForm } from '@/app/_forms/schema-form';
import type { Alert } from '@/lib/alerts/schema';
import { asKeyed } from '@/lib/definitions/shape';

const FEATURED = ['name', 'title', 'dataset', 'measure', 'when', 'every', 'by', 'where', 'fireAfter', 'egresses'];

const OF_MEASURE = ['measure', 'format', 'good', 'minRecords', 'explainBy'];

/** By type of rule: the keys that it has no use for. */
const UNUSED: Partial<Record<string, string[]>> = {
  forecast: ['measure', 'where', 'time', 'open', 'every', 'timeZone'],
  silence: OF_MEASURE,
  overdue: [...OF_MEASURE, 'time', 'open'],
};

export function AlertEditor({ kit }: { kit: EditorKit }): ReactNode {
  const draft = useDraft(kit);
  return (
    <EditorFrame draft={draft} aside={<BacktestCard alert={draft.definition as Alert | undefined} />}>
      <SchemaForm
        {...draft.surroundings}
        shape={kit.shape}
        value={draft.value}
        onChange={draft.setValue}
        featured={FEATURED}
        omit={UNUSED[String(asKeyed(draft.value.when).type)]}
      />
    </EditorFrame>
  );
}

import type { ReactNode } from 'react';
import { DefinitionEditor } from '@/app/(shell)/_editor/definition-editor';
import type { EditorKit } from '@/app/(shell)/_editor/kit';
import { ForecastPreview } from '@/app/(shell)/forecasts/preview';

const FEATURED = ['title', 'every', 'horizon', 'by', 'holidays', 'inputs', 'outages'];

export function ForecastEditor({ kit }: { kit: EditorKit }): ReactNode {
  return <DefinitionEditor key={kit.start.origin?.revision} kit={kit} featured={FEATURED} aside={ForecastPreview} />;
}

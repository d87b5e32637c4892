import type { ReactNode } from 'react';
import { DefinitionEditor } from '@/app/(shell)/_editor/definition-editor';
import type { EditorKit } from '@/app/(shell)/_editor/kit';
import { BriefingPreview } from '@/app/(shell)/briefings/preview';

const FEATURED = ['title', 'dashboard', 'measures', 'every', 'at', 'connection', 'audience', 'language', 'egresses'];

export function BriefingEditor({ kit }: { kit: EditorKit }): ReactNode {
  return <DefinitionEditor key={kit.start.origin?.revision} kit={kit} featured={FEATURED} aside={BriefingPreview} />;
}

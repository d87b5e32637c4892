import type { ComponentProps, ReactNode } from 'react';
import { DefinitionEditor } from '@/app/(shell)/_editor/definition-editor';
import { editorKit } from '@/app/(shell)/_editor/kit';
import { TestPanel } from '@/app/(shell)/settings/_kinds/test-panel';
import type { Caller } from '@/lib/control/access/rights';
import type { Kind } from '@/lib/definitions/kinds';
import type { Keyed } from '@/lib/definitions/shape';

export interface NamedPageProps {
  params: Promise<{ name: string }>;
}

interface SettingEditorProps extends Pick<ComponentProps<typeof DefinitionEditor>, 'aside' | 'featured'> {
  caller: Caller;
  kind: Kind;
  subject: string | Keyed;
}

export async function SettingEditor({
  caller,
  kind,
  subject,
  aside = TestPanel,
  featured,
}: SettingEditorProps): Promise<ReactNode> {
  const kit = await editorKit(caller, kind, subject);
  return <DefinitionEditor key={JSON.stringify(subject)} kit={kit} aside={aside} featured={featured} />;
}

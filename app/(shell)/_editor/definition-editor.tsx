'use client';

import type { ComponentType, ReactNode } from 'react';
import { EditorFrame, type View } from '@/app/(shell)/_editor/frame';
import type { EditorKit } from '@/app/(shell)/_editor/kit';
import { type Draft, useDraft } from '@/app/(shell)/_editor/use-draft';
import { SchemaForm } from '@/app/_forms/schema-form';
import { alternativesOf, fits, type Shape } from '@/app/_forms/shape';
import { Notice } from '@/app/_ui/notice';

interface DefinitionEditorProps {
  kit: EditorKit;
  /** Optional keys to show at once. With `all`, none waits under “More options”. */
  featured?: string[] | 'all';
  /** A client component to show beside the form. `draft.definition` is there whenever the text is sound. */
  aside?: ComponentType<{ draft: Draft }>;
  startView?: View;
}

/** The editor for any kind, with a form that follows from its schema alone. */
export function DefinitionEditor({ kit, featured = [], aside: Aside, startView }: DefinitionEditorProps): ReactNode {
  const draft = useDraft(kit);
  const types = alternativesOf(kit.shape);
  const shape: Shape | undefined = types.length === 1 ? types[0] : types.find((type) => fits(type, draft.value));
  const shown =
    featured === 'all' ? Object.keys(shape?.properties ?? {}) : ['name', ...(shape?.required ?? []), ...featured];

  return (
    <EditorFrame draft={draft} aside={Aside && <Aside draft={draft} />} startView={startView}>
      {shape ? (
        <>
          {types.length > 1 && (
            <div className="mb-4 border-b pb-4">
              <h2 className="font-semibold">{shape.title}</h2>
              <p className="text-muted text-[13px]">{shape.description}</p>
            </div>
          )}
          <SchemaForm
            key={types.indexOf(shape)}
            {...draft.surroundings}
            // A dataset's own definition picks from its own fields.
            dataset={kit.kind === 'dataset' ? String(draft.value.name) : undefined}
            shape={shape}
            value={draft.value}
            onChange={draft.setValue}
            featured={shown}
          />
        </>
      ) : (
        <Notice tone="warn">There is no form for this type of {kit.kind}. Mend its kind and type in the YAML.</Notice>
      )}
    </EditorFrame>
  );
}

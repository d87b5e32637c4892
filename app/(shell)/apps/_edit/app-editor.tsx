'use client';

import { Plus, Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EditorFrame } from '@/app/(shell)/_editor/frame';
import type { EditorKit } from '@/app/(shell)/_editor/kit';
import { lineOf } from '@/app/(shell)/_editor/snapshot';
import { useDraft } from '@/app/(shell)/_editor/use-draft';
import { PreviewPanel } from '@/app/(shell)/apps/_edit/preview-panel';
import { RecipeDialog } from '@/app/(shell)/apps/_edit/recipe-dialog';
import { StepForm } from '@/app/(shell)/apps/_edit/step-form';
import { addOperation, type StepEdit, stepWith } from '@/app/(shell)/apps/_edit/steps';
import { type SampleSource, usePreview, useSamples } from '@/app/(shell)/apps/_edit/use-preview';
import { eventFieldsAt, unseenFields, vocabularyAt } from '@/app/(shell)/apps/_edit/vocabulary';
import { FlowDiagram, type FlowNote } from '@/app/(shell)/apps/_flow/diagram';
import { flowOf, type FlowNode, nodesOf } from '@/app/(shell)/apps/_flow/model';
import type { FormIssue } from '@/app/_forms/context';
import { asKeyed, valueAt } from '@/app/_forms/shape';
import { Button } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { sampleFieldsOf } from '@/lib/apps/sample-fields';
import type { AppPreview } from '@/lib/calls/preview';
import { counted } from '@/lib/counted';
import { nameOfField } from '@/lib/dashboards/fields';
import type { Fields } from '@/lib/records/value';

interface AppEditorProps {
  kit: EditorKit;
  startAt?: string;
  samplesFrom?: SampleSource;
}

function notesOn(node: FlowNode, issues: FormIssue[], preview: AppPreview | undefined): FlowNote[] {
  const errors = issues.filter(({ isWarning }) => !isWarning).length;
  const unseen = issues.length - errors;
  const rejected = preview?.counts[node.path]?.rejected;
  return [
    ...(errors ? [{ tone: 'bad' as const, text: counted(errors, 'error') }] : []),
    ...(unseen ? [{ tone: 'warn' as const, text: counted(unseen, 'unknown field') }] : []),
    ...(rejected ? [{ tone: 'bad' as const, text: `${rejected} rejected` }] : []),
  ];
}

export function AppEditor({ kit, startAt = 'ingress', samplesFrom = 'latest' }: AppEditorProps): ReactNode {
  const draft = useDraft(kit);
  const { value, text } = draft;
  const [path, setPath] = useState(startAt);
  const [isAdding, setAdding] = useState(false);
  const flow = flowOf(value);
  const nodes = nodesOf(flow);
  // After an undo, the step may be gone.
  const node = path === '' ? undefined : (stepWith(nodes, path) ?? flow.ingress);
  const previewed = !node || node.type === 'topic' ? flow.ingress : node;

  const sampling = useSamples(draft, samplesFrom);
  const running = usePreview(draft, sampling, previewed.path);
  const { preview } = running;
  const events = (preview?.events ?? []) as Fields[];
  const [arriving, leaving] = [sampling.fields, sampleFieldsOf(events)];
  const unseen = unseenFields(kit.shape, value, arriving).map(({ place, ...issue }) => ({
    ...issue,
    line: lineOf(text, place),
  }));
  const issues: FormIssue[] = [...draft.issues, ...unseen];
  const issuesOf = (step: FlowNode | undefined): FormIssue[] =>
    issues.filter((issue) => stepWith(nodes, issue.path ?? '') === step);

  function edit({ app, path: next }: StepEdit): void {
    draft.setValue(app);
    setPath(next);
    setAdding(false);
  }

  const reached = (preview ? nodes : []).map((step) => [
    step.path,
    Object.values(preview?.counts[step.path] ?? {}).reduce((sum, count) => sum + count, 0),
  ]);
  const keyParts =
    node?.place[0] === 'contexts' ? Object.values(asKeyed(valueAt(value, [...node.place.slice(0, 2), 'key']))) : [];

  return (
    <>
      <EditorFrame
        draft={draft}
        issues={issues}
        onReveal={(at) => setPath(stepWith(nodes, at)?.path ?? '')}
        above={
          <Card className="grid grid-cols-1 gap-3 p-4">
            <div className="flex flex-wrap items-center gap-2">
              <p className="text-muted mr-auto text-[13px]">
                Choose a step to change it.{preview && ' The arrows count samples.'}
              </p>
              <Button variant={node ? 'ghost' : 'secondary'} size="sm" aria-pressed={!node} onClick={() => setPath('')}>
                <Settings2 />
                App settings
              </Button>
              <Button variant="secondary" size="sm" disabled={!draft.isReadable} onClick={() => setAdding(true)}>
                <Plus />
                Add operation
              </Button>
            </div>
            <FlowDiagram
              flow={flow}
              selected={node?.path}
              onSelect={(step) => setPath(step.path)}
              labels={Object.fromEntries(reached)}
              notes={Object.fromEntries(nodes.map((step) => [step.path, notesOn(step, issuesOf(step), preview)]))}
            />
          </Card>
        }
        aside={
          <PreviewPanel
            {...running}
            app={draft.definition}
            node={previewed}
            sampling={sampling}
            isStored={draft.storedName !== undefined}
            isUnsound={!draft.definition && (draft.isReviewed || draft.issues.length > 0)}
            onGoTo={setPath}
          />
        }
      >
        <StepForm
          key={node?.type === 'topic' ? 'topic' : node?.path}
          draft={draft}
          node={node}
          fields={arriving}
          surroundings={{
            ...draft.surroundings,
            issues: issuesOf(node),
            vocabularyAt: (at) => vocabularyAt(value, arriving, leaving, at),
          }}
          wasChosen={path !== startAt}
          onEdit={edit}
        />
      </EditorFrame>
      {isAdding && (
        <RecipeDialog
          app={value}
          events={events}
          fields={eventFieldsAt(value, arriving, leaving, 'contexts[0].key')}
          by={node?.type === 'context' && keyParts.length === 1 ? nameOfField(String(keyParts[0])) : undefined}
          onAdd={(recipe, answers) =>
            edit(
              addOperation(
                value,
                recipe,
                answers,
                kit.choices.datasets.map((each) => each.name),
              ),
            )
          }
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}

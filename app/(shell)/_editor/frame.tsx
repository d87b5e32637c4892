import { clsx } from 'clsx';
import { History, Redo2, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState, useSyncExternalStore } from 'react';
import { LeaveGuard } from '@/app/(shell)/_builder/dialogs';
import { useShortcuts } from '@/app/(shell)/_builder/use-guards';
import { DeleteDialog } from '@/app/(shell)/_editor/delete-dialog';
import { Dependents } from '@/app/(shell)/_editor/dependents';
import { IssueList } from '@/app/(shell)/_editor/issue-list';
import { listOf, pageAfter } from '@/app/(shell)/_editor/links';
import { SaveOutcome } from '@/app/(shell)/_editor/save-outcome';
import type { Draft } from '@/app/(shell)/_editor/use-draft';
import { useSave } from '@/app/(shell)/_editor/use-save';
import { VersionsDialog } from '@/app/(shell)/_editor/versions-dialog';
import { CodeBox } from '@/app/_forms/code/code-box';
import type { FormIssue } from '@/app/_forms/context';
import { Badge } from '@/app/_ui/badge';
import { Button, ButtonLink, IconButton } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Notice } from '@/app/_ui/notice';
import { Segmented } from '@/app/_ui/segmented';

const VIEWS = { form: 'Form', yaml: 'YAML' };

const neverChanges = () => (): void => {};

export type View = keyof typeof VIEWS;

interface EditorFrameProps {
  draft: Draft;
  /** The form, in a card of the frame's. */
  children: ReactNode;
  /** Across the page, over the form. */
  above?: ReactNode;
  /** Beside the form or the YAML, such as a preview. */
  aside?: ReactNode;
  /** Default: the draft's. */
  issues?: FormIssue[];
  /** For a form that shows one part at a time: turns to the part that has this path. */
  onReveal?(path: string): void;
  startView?: View;
}

/** What the editors of all kinds share: form and YAML, problems, undo, versions, saving and deleting. */
export function EditorFrame({
  draft,
  children,
  above,
  aside,
  issues = draft.issues,
  onReveal,
  startView = 'form',
}: EditorFrameProps): ReactNode {
  const { kind } = draft.kit;
  const { origin } = draft.base;
  const { storedName = '' } = draft;
  const save = useSave();
  // Whatever was typed before the page's script has run would be lost.
  const isAwake = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  const [view, setView] = useState(startView);
  const [dialog, setDialog] = useState<'versions' | 'delete'>();
  const [goTo, setGoTo] = useState<{ line: number }>();
  const closeDialog = (): void => setDialog(undefined);
  const submit = (): void => void (save.isPending || save.attempt(draft.submit()));
  useShortcuts({ undo: draft.undo, redo: draft.redo, save: submit });

  function reveal({ path, line }: FormIssue): void {
    if (view === 'form' && path && onReveal && draft.isReadable) return onReveal(path);
    setView('yaml');
    setGoTo({ line: line ?? 1 });
  }

  function rollBack(text: string): void {
    closeDialog();
    draft.setText(text);
    save.attempt({ ...draft.submit(), text });
  }

  // A whole form shows each problem at its field, but for one with no place in it.
  const listed =
    view === 'yaml' || onReveal ? issues : issues.filter(({ path }) => !draft.isReadable || path === 'kind');

  return (
    <fieldset disabled={!isAwake} className={clsx('-mt-3 grid min-w-0 grid-cols-1 gap-4', !aside && 'max-w-4xl')}>
      <div className="bg-canvas/90 sticky top-0 z-20 -mx-1 -mb-2 grid grid-cols-1 gap-2 px-1 py-3 backdrop-blur-md">
        <div className="flex flex-wrap items-center gap-2">
          <div className="mr-auto flex min-w-0 items-center gap-x-3 max-md:flex-1">
            <h1 className="truncate text-xl font-semibold tracking-tight">
              {String(draft.value.name ?? '') || `New ${kind}`}
            </h1>
            <Badge tone="accent">{draft.isChanged || !origin ? 'Not saved' : 'Editing'}</Badge>
          </div>
          <div className="flex items-center justify-between gap-2 max-md:order-last max-md:w-full">
            <div className="flex">
              <IconButton icon={Undo2} label="Undo" disabled={!draft.canUndo} onClick={draft.undo} />
              <IconButton icon={Redo2} label="Redo" disabled={!draft.canRedo} onClick={draft.redo} />
              {origin && <IconButton icon={History} label="Versions" onClick={() => setDialog('versions')} />}
              {origin && <IconButton icon={Trash2} label={`Delete ${kind}`} onClick={() => setDialog('delete')} />}
            </div>
            <Segmented
              label="View"
              choices={VIEWS}
              value={view}
              onChange={(next) => {
                setGoTo(undefined);
                setView(next);
              }}
            />
          </div>
          <div className="flex gap-2">
            <ButtonLink
              href={origin ? pageAfter(kind, storedName) : listOf(kind)}
              prefetch={false}
              variant="ghost"
              size="sm"
            >
              Cancel
            </ButtonLink>
            <Button size="sm" disabled={save.isPending} onClick={submit}>
              {save.isPending ? 'Saving…' : 'Save'}
            </Button>
          </div>
        </div>
        <SaveOutcome draft={draft} save={save} />
      </div>

      {above}
      <div className={clsx('grid grid-cols-1 items-start gap-4', aside && 'lg:grid-cols-2')}>
        <div className="grid grid-cols-1 gap-3">
          {view === 'yaml' ? (
            <CodeBox
              language="yaml"
              className="max-h-[70dvh] min-h-40! rounded-xl!"
              value={draft.text}
              onChange={draft.setText}
              issues={issues}
              goTo={goTo}
              attributes={{ 'aria-label': 'YAML', tabindex: '0' }}
            />
          ) : draft.isReadable ? (
            <Card className="p-5">{children}</Card>
          ) : (
            <Notice tone="warn">The form is back once the YAML can be read. Mend it, or undo.</Notice>
          )}
          <div className="sticky bottom-3 z-10 grid grid-cols-1 gap-2 empty:hidden">
            <IssueList issues={listed} by={view === 'yaml' ? 'line' : 'path'} onPick={reveal} />
            <Dependents
              lead="Saving would leave these without something that they use."
              dependents={draft.dependents}
            />
          </div>
        </div>
        {aside && <div className="min-w-0 lg:sticky lg:top-16">{aside}</div>}
      </div>

      {dialog === 'versions' && origin && (
        <VersionsDialog
          kind={kind}
          origin={origin}
          isChanged={draft.isChanged}
          onRollBack={rollBack}
          onClose={closeDialog}
        />
      )}
      {dialog === 'delete' && origin && (
        <DeleteDialog kind={kind} title={storedName} origin={origin} onClose={closeDialog} />
      )}
      <LeaveGuard kind={kind} isChanged={draft.isChanged} />
    </fieldset>
  );
}

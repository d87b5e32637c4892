import type { ReactNode } from 'react';
import { ConflictDialog } from '@/app/(shell)/_builder/dialogs';
import { Diff } from '@/app/(shell)/_editor/diff';
import { SaveDialog } from '@/app/(shell)/_editor/save-dialog';
import type { Draft } from '@/app/(shell)/_editor/use-draft';
import type { Save } from '@/app/(shell)/_editor/use-save';
import { Notice } from '@/app/_ui/notice';

/** Whatever stands between a press of Save and a stored version. */
export function SaveOutcome({ draft, save }: { draft: Draft; save: Save }): ReactNode {
  if (!save.halted) return null;
  const { submission, reply } = save.halted;
  if ('problem' in reply) {
    const { errors, detail } = reply.problem;
    return (
      submission.text === draft.text && (
        <Notice tone="bad">Not saved. {errors ? 'Mend what is marked, and save again.' : detail}</Notice>
      )
    );
  }
  if ('consequences' in reply) {
    return (
      <SaveDialog
        {...reply.consequences}
        before={draft.base.text}
        after={submission.text}
        isPending={save.isPending}
        onSave={(way) => save.attempt(submission, { isConfirmed: true, way })}
        onClose={save.dismiss}
      />
    );
  }
  const { conflict } = reply;
  return (
    <ConflictDialog
      kind={submission.kind}
      conflict={conflict}
      onTakeTheirs={(theirs) => {
        save.dismiss();
        draft.open(theirs);
      }}
      onReplace={(theirs) => save.attempt({ ...submission, origin: theirs?.origin })}
      onClose={save.dismiss}
    >
      {conflict.theirs && (
        <>
          <p className="-mb-2 text-[13px] font-medium">What they changed</p>
          <Diff label="What they changed" before={draft.base.text} after={conflict.theirs.text} />
        </>
      )}
    </ConflictDialog>
  );
}

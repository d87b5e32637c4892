import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';
import { deleteDefinition, readDependents } from '@/app/(shell)/_editor/actions';
import { Dependents } from '@/app/(shell)/_editor/dependents';
import { listOf } from '@/app/(shell)/_editor/links';
import { useLoaded } from '@/app/(shell)/_editor/use-loaded';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Notice } from '@/app/_ui/notice';
import type { Origin } from '@/lib/control/editing';
import type { Kind } from '@/lib/definitions/kinds';

const WHAT_GOES: Partial<Record<Kind, string>> = {
  app: 'It stops, and goes for good with its versions, state and datasets. Its topics keep their events.',
  dashboard: 'It goes for good, for everyone and from every wall. Its datasets stay.',
  dataset: 'Its named measures and settings go for good. Its records stay.',
  source: 'It stops, and goes for good with its versions. The events that it has sent stay.',
};

interface DeleteDialogProps {
  kind: Kind;
  title: string;
  origin: Pick<Origin, 'id'>;
  onClose(): void;
}

/** Shows what depends on it, and goes to the list of its kind once it is deleted. */
export function DeleteDialog({ kind, title, origin: { id }, onClose }: DeleteDialogProps): ReactNode {
  const router = useRouter();
  const { value: dependents = [], isCurrent } = useLoaded(id, () => readDependents(kind, id));
  const [refusal, setRefusal] = useState<string>();
  const [isPending, start] = useTransition();

  async function remove(): Promise<void> {
    const reason = await deleteDefinition(kind, id, dependents.length > 0).catch(() => 'The server is not answering.');
    if (reason) setRefusal(reason);
    else start(() => router.replace(listOf(kind)));
  }

  return (
    <Dialog
      title={`Delete “${title}”?`}
      description={WHAT_GOES[kind] ?? 'It goes for good, with its versions.'}
      onClose={onClose}
    >
      <Dependents lead="It is in use." dependents={dependents} />
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          Keep it
        </Button>
        <Button variant="danger" disabled={!isCurrent || isPending} onClick={() => start(remove)}>
          {dependents.length > 0 ? 'Delete all the same' : 'Delete for good'}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { deleteDefinition, readDependents } from '@/app/(shell)/_editor/actions';
import { Dependents } from '@/app/(shell)/_editor/dependents';
import { listOf } from '@/app/(shell)/_editor/links';
import { useLoaded } from '@/app/(shell)/_editor/use-loaded';
import { Confirm } from '@/app/_ui/confirm';
import type { Origin } from '@/lib/control/editing';
import type { Kind } from '@/lib/definitions/kinds';

const WHAT_GOES: Partial<Record<Kind, string>> = {
  app: 'It stops, and goes for good with its versions, state and datasets. Its topics keep their events.',
  dashboard: 'It goes for good, for everyone and from every wall. Its datasets stay.',
  dataset: 'Its named measures and settings go for good. Its records stay.',
  forecast: 'It goes for good, with its versions and all the forecasts that it has issued.',
  alert: 'It goes for good, with its versions and its incidents.',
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

  async function remove(): Promise<string | undefined> {
    const refusal = await deleteDefinition(kind, id, dependents.length > 0);
    if (!refusal) router.replace(listOf(kind));
    return refusal;
  }

  return (
    <Confirm
      title={`Delete “${title}”?`}
      description={WHAT_GOES[kind] ?? 'It goes for good, with its versions.'}
      confirm={dependents.length > 0 ? 'Delete all the same' : 'Delete for good'}
      disabled={!isCurrent}
      onConfirm={remove}
      onClose={onClose}
    >
      <Dependents lead="It is in use." dependents={dependents} />
    </Confirm>
  );
}

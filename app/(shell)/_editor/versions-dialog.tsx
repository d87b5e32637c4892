import { type ReactNode, useState, useTransition } from 'react';
import { readVersion, readVersions } from '@/app/(shell)/_editor/actions';
import { Diff } from '@/app/(shell)/_editor/diff';
import { useLoaded } from '@/app/(shell)/_editor/use-loaded';
import { Ago } from '@/app/_ui/ago';
import { Badge } from '@/app/_ui/badge';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Notice } from '@/app/_ui/notice';
import { Segmented } from '@/app/_ui/segmented';
import type { Origin } from '@/lib/control/editing';
import type { Kind } from '@/lib/definitions/kinds';

interface VersionsDialogProps {
  kind: Kind;
  origin: Origin;
  /** Whether there are unsaved changes. */
  isChanged: boolean;
  onRollBack(text: string): Promise<void> | void;
  onClose(): void;
}

const VIEWS = { made: 'What it changed', back: 'What rolling back changes' };

export function VersionsDialog({ kind, origin, isChanged, onRollBack, onClose }: VersionsDialogProps): ReactNode {
  const { value: versions = [], hasFailed } = useLoaded(origin.id, () => readVersions(kind, origin.id));
  const [index, setIndex] = useState(0);
  const [view, setView] = useState<keyof typeof VIEWS>('made');
  const [isStuck, setStuck] = useState(false);
  const [isPending, start] = useTransition();
  const chosen = versions.at(index);
  const isBack = view === 'back' && index > 0;
  const rollBack = (version: number): void =>
    start(() =>
      readVersion(kind, origin.id, version)
        .then(onRollBack)
        .catch(() => setStuck(true)),
    );

  return (
    <Dialog
      wide
      title="Versions"
      description="Rolling back saves an earlier text as a new version, so none is lost."
      onClose={onClose}
    >
      {(hasFailed || isStuck) && (
        <Notice tone="bad">The versions could not be read. The {kind} may have been deleted.</Notice>
      )}
      <div className="grid min-h-48 grid-cols-1 items-start gap-4 sm:grid-cols-[13rem_minmax(0,1fr)]">
        <ul
          aria-label="Versions"
          className="-m-1 grid max-h-40 grid-cols-1 gap-0.5 overflow-y-auto p-1 sm:max-h-[52dvh]"
        >
          {versions.map(({ version, author, createdAt }, at) => (
            <li key={version}>
              <button
                aria-current={at === index}
                className="hover:bg-sunken aria-[current=true]:bg-accent-soft w-full rounded-lg px-2.5 py-1.5 text-left"
                onClick={() => setIndex(at)}
              >
                <span className="flex items-center justify-between gap-2 text-[13px] font-medium">
                  Version {version} {at === 0 && <Badge tone="good">Current</Badge>}
                </span>
                <span className="text-muted block truncate text-xs">
                  <Ago time={createdAt} /> · {author}
                </span>
              </button>
            </li>
          ))}
        </ul>
        {chosen && (
          <div className="grid grid-cols-1 gap-2">
            {index > 0 && <Segmented label="Compare" choices={VIEWS} value={view} onChange={setView} />}
            <Diff label="Changes" before={versions.at(isBack ? 0 : index + 1)?.source ?? ''} after={chosen.source} />
          </div>
        )}
      </div>
      {chosen && index > 0 && (
        <DialogActions>
          {isChanged && <p className="text-warn mr-auto self-center text-[13px]">It replaces your unsaved changes.</p>}
          <Button disabled={isPending} onClick={() => rollBack(chosen.version)}>
            Roll back to version {chosen.version}
          </Button>
        </DialogActions>
      )}
    </Dialog>
  );
}

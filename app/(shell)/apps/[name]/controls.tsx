import { Ellipsis, Pause, Pencil, Play, RefreshCw, Trash2 } from 'lucide-react';
import { useState, useTransition, type ReactNode } from 'react';
import { DeleteDialog } from '@/app/(shell)/_editor/delete-dialog';
import type { LiveStatus } from '@/app/(shell)/apps/[name]/use-status';
import { callApi } from '@/app/_api/call';
import { Button, ButtonLink, IconButton } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Menu, MenuItem } from '@/app/_ui/menu';
import { Notice } from '@/app/_ui/notice';
import type { ProblemDetails } from '@/lib/problem';

interface ControlsProps {
  /** Of the definition. */
  id: string;
  live: LiveStatus;
  onProblem(problem?: string): void;
}

export function Controls({ id, live, onProblem }: ControlsProps): ReactNode {
  const { name, state } = live.status;
  const [asking, setAsking] = useState<'rebuild' | 'delete'>();
  const [isPending, startTransition] = useTransition();
  const isPaused = state === 'paused';

  const togglePause = (): void =>
    startTransition(async () => {
      onProblem((await callApi(isPaused ? 'DELETE' : 'PUT', `/definitions/app/${name}/paused`)).problem?.detail);
      await live.refresh();
    });

  return (
    <div className="flex shrink-0 gap-2">
      <Button variant="secondary" size="sm" disabled={isPending} onClick={togglePause}>
        {isPaused ? <Play /> : <Pause />}
        <span className="max-sm:sr-only">{isPaused ? 'Resume' : 'Pause'}</span>
      </Button>
      <ButtonLink href={`/apps/${name}/edit`} size="sm">
        <Pencil />
        <span className="max-sm:sr-only">Edit</span>
      </ButtonLink>
      <Menu trigger={<IconButton icon={Ellipsis} label="More" variant="secondary" />}>
        <MenuItem icon={RefreshCw} onSelect={() => setAsking('rebuild')}>
          Rebuild
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setAsking('delete')}>
          Delete
        </MenuItem>
      </Menu>
      {asking === 'rebuild' && <RebuildDialog live={live} onClose={() => setAsking(undefined)} />}
      {asking === 'delete' && (
        <DeleteDialog kind="app" title={name} origin={{ id }} onClose={() => setAsking(undefined)} />
      )}
    </div>
  );
}

/** A rebuild that would lose history is refused first, and only then offered. */
function RebuildDialog({ live, onClose }: { live: LiveStatus; onClose(): void }): ReactNode {
  const { name } = live.status;
  const [refusal, setRefusal] = useState<ProblemDetails>();
  const [isPending, startTransition] = useTransition();
  const discards = refusal?.status === 409;
  const rebuild = (): void =>
    startTransition(async () => {
      const { problem } = await callApi('POST', `/apps/${name}/rebuild?discardHistory=${discards}`);
      setRefusal(problem);
      if (!problem) await live.refresh().then(onClose);
    });

  return (
    <Dialog
      title={`Rebuild “${name}”?`}
      description="It reads its topic again and makes its datasets anew, and so do the apps downstream. Dashboards keep the old figures until it has caught up. Nothing is sent outside twice."
      onClose={onClose}
    >
      {refusal && <Notice tone="bad">{refusal.detail}</Notice>}
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          Cancel
        </Button>
        <Button variant={discards ? 'danger' : 'primary'} disabled={isPending} onClick={rebuild}>
          {discards ? 'Rebuild, and lose that history' : 'Rebuild'}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

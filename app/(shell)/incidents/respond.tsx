'use client';

import { BellOff, BellRing, CalendarCheck, Check, Ellipsis, MessageSquare, Undo2, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Calling, useCall } from '@/app/_api/use-call';
import { Button, IconButton } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Select, TextArea } from '@/app/_ui/input';
import { Menu, MenuItem } from '@/app/_ui/menu';
import { Notice } from '@/app/_ui/notice';
import type { Incident, IncidentAction } from '@/lib/alerts/incident';
import { limits } from '@/lib/limits';

export interface RespondProps extends Pick<
  Incident,
  'id' | 'title' | 'acknowledgedBy' | 'snoozedUntil' | 'assignee' | 'isExpected'
> {
  assignees: string[];
  /** Whether the caller may snooze it and mark it as expected. */
  maySilence: boolean;
  isMain?: boolean;
}

const SNOOZES = { 'an hour': 60, '4 hours': 4 * 60, 'a day': 24 * 60, 'a week': 7 * 24 * 60 };

function useAct(id: string): Omit<Calling<unknown>, 'call'> & { act(action: IncidentAction, done?: () => void): void } {
  const { call, ...rest } = useCall();
  return { ...rest, act: (action, done) => call('POST', `/incidents/${id}/actions`, action, done) };
}

export function Respond(props: RespondProps): ReactNode {
  const { id, title, acknowledgedBy, snoozedUntil, assignee, isExpected, assignees, maySilence, isMain } = props;
  const { act, pending, failure } = useAct(id);
  const [dialog, setDialog] = useState<'assign' | 'comment'>();
  const close = (): void => setDialog(undefined);
  const notice = failure && <Notice tone="bad">{failure}</Notice>;

  return (
    <div className="relative grid shrink-0 justify-items-end gap-2">
      <div className="flex gap-1.5">
        {acknowledgedBy === null && (
          <Button
            variant={isMain ? 'primary' : 'secondary'}
            size="sm"
            disabled={pending}
            onClick={() => act({ type: 'acknowledge' })}
          >
            <Check />
            <span className="max-sm:sr-only">Acknowledge</span>
          </Button>
        )}
        <Menu trigger={<IconButton icon={Ellipsis} variant="secondary" label={`Respond to ${title}`} />}>
          <MenuItem icon={UserRound} onSelect={() => setDialog('assign')}>
            Assign
          </MenuItem>
          <MenuItem icon={MessageSquare} onSelect={() => setDialog('comment')}>
            Comment
          </MenuItem>
          {maySilence && snoozedUntil !== null && (
            <MenuItem icon={BellRing} onSelect={() => act({ type: 'snooze', minutes: 0 })}>
              End the snooze
            </MenuItem>
          )}
          {maySilence &&
            Object.entries(SNOOZES).map(([length, minutes]) => (
              <MenuItem key={length} icon={BellOff} onSelect={() => act({ type: 'snooze', minutes })}>
                {`Snooze for ${length}`}
              </MenuItem>
            ))}
          {maySilence && (
            <MenuItem
              icon={isExpected ? Undo2 : CalendarCheck}
              onSelect={() => act({ type: 'expect', undo: isExpected })}
            >
              {isExpected ? 'It was not expected' : 'Mark as expected'}
            </MenuItem>
          )}
          {acknowledgedBy !== null && (
            <MenuItem icon={Undo2} onSelect={() => act({ type: 'acknowledge', undo: true })}>
              Take back the acknowledgement
            </MenuItem>
          )}
        </Menu>
      </div>
      {!dialog && notice && <div className="max-w-56">{notice}</div>}
      {dialog === 'comment' && (
        <Dialog title="Comment" description={title} onClose={close}>
          <CommentForm id={id} onDone={close} />
        </Dialog>
      )}
      {dialog === 'assign' && (
        <Dialog title="Assign" description={title} onClose={close}>
          <form
            className="grid gap-4"
            action={(form) => act({ type: 'assign', to: String(form.get('to')) || null }, close)}
          >
            <Field label="Person">
              <Select name="to" defaultValue={assignee ?? ''}>
                <option value="">Nobody</option>
                {assignees.map((email) => (
                  <option key={email}>{email}</option>
                ))}
              </Select>
            </Field>
            {notice}
            <DialogActions>
              <Button disabled={pending}>Assign</Button>
            </DialogActions>
          </form>
        </Dialog>
      )}
    </div>
  );
}

export function CommentForm({ id, onDone }: { id: string; onDone?(): void }): ReactNode {
  const { act, pending, failure } = useAct(id);
  const [text, setText] = useState('');
  function done(): void {
    setText('');
    onDone?.();
  }
  return (
    <form className="grid gap-2" action={() => act({ type: 'comment', text }, done)}>
      <TextArea
        aria-label="Your comment"
        placeholder="What did you find, or do?"
        maxLength={limits.commentLengthMax}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {failure && <Notice tone="bad">{failure}</Notice>}
      <Button variant="secondary" size="sm" className="justify-self-end" disabled={pending || text.trim() === ''}>
        Comment
      </Button>
    </form>
  );
}

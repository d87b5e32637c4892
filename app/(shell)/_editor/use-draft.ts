import { useMemo, useReducer, useState } from 'react';
import { type Review, reviewSource } from '@/app/(shell)/_editor/actions';
import { reduceHistory } from '@/app/(shell)/_editor/history';
import type { EditorKit, Opened } from '@/app/(shell)/_editor/kit';
import { changedPath, type Snapshot, withText, withValue } from '@/app/(shell)/_editor/snapshot';
import type { Submission } from '@/app/(shell)/_editor/submission';
import { useLoaded } from '@/app/(shell)/_editor/use-loaded';
import type { FormSurroundings, Secrets } from '@/app/_forms/context';
import { TYPING_PAUSE_MS } from '@/app/_forms/use-answer';
import { slugOf } from '@/lib/dashboards/words';
import { type Keyed, MISSING } from '@/lib/definitions/shape';

/** A definition that is being edited, and what the server last said of it. */
export interface Draft extends Omit<Snapshot, 'run'>, Review {
  kit: EditorKit;
  /** What it was opened as. */
  base: Opened;
  /** What it was called when it was opened, unless it is new. */
  storedName?: string;
  isChanged: boolean;
  /** False while the review is that of an earlier text. */
  isReviewed: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** To spread over a `SchemaForm`. */
  surroundings: FormSurroundings;
  setText(text: string): void;
  setValue(value: Keyed): void;
  undo(): void;
  redo(): void;
  open(other: Opened): void;
  /** What to send for a test or a save. From then on, keys that are still missing are pointed out. */
  submit(): Submission;
}

const UNREVIEWED: Review = { issues: [], dependents: [] };

export function useDraft(kit: EditorKit): Draft {
  const { kind, start, choices } = kit;
  const [base, setBase] = useState(start);
  const [{ past, present, future }, dispatch] = useReducer(reduceHistory<Snapshot>, start.text, (text) => ({
    past: [],
    present: withText({ value: {} }, text),
    future: [],
  }));
  const { text, value } = present;
  const { origin } = base;
  const storedName = useMemo(() => base.origin && String(withText({ value: {} }, base.text).value.name), [base]);
  const [wasSubmitted, setSubmitted] = useState(false);
  const secrets = useSecrets(kit.secrets, value.name);
  const reviewed = useLoaded(
    `${origin?.revision} ${text}`,
    () => reviewSource({ kind, text, origin }),
    TYPING_PAUSE_MS,
  );
  const review = reviewed.value ?? UNREVIEWED;
  const issues = review.issues.filter(({ message }) => origin || wasSubmitted || message !== MISSING);
  const edit = (change: (snapshot: Snapshot) => Snapshot, subject?: string): void =>
    dispatch({ type: 'edit', change, subject, at: Date.now() });

  return {
    ...present,
    ...review,
    issues,
    kit,
    base,
    storedName,
    isChanged: text !== base.text,
    isReviewed: reviewed.isCurrent,
    canUndo: past.length > 0,
    canRedo: future.length > 0,
    surroundings: { ...choices, issues, secrets },
    setText: (next) => edit((snapshot) => withText(snapshot, next), 'text'),
    setValue: (next) => edit((snapshot) => withValue(snapshot, next), `form ${changedPath(value, next)}`),
    undo: () => dispatch({ type: 'undo' }),
    redo: () => dispatch({ type: 'redo' }),
    open(other) {
      setBase(other);
      edit((snapshot) => withText(snapshot, other.text));
    },
    submit() {
      setSubmitted(true);
      return { kind, text, origin, typed: secrets && [...secrets.typed] };
    },
  };
}

function useSecrets(stored: string[] | undefined, owner: unknown): Secrets | undefined {
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  function hold(name: string | undefined, path: string, value: string): string {
    const unique = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const held = name ?? [slugOf(`${String(owner ?? '')} ${path}`), unique].filter(Boolean).join('-');
    setTyped(new Map(typed).set(held, value));
    return held;
  }
  return stored && { stored, typed, hold };
}

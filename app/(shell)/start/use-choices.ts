import { useRef, useState } from 'react';
import type { CaseDraft } from '@/app/(shell)/start/case-setting';
import type { Examined } from '@/app/(shell)/start/use-examination';
import { type Choices, chosenTime, proposeChoices } from '@/lib/imports/choices';
import { messageOf } from '@/lib/problem';

interface Choosing {
  choices: Choices;
  change(changes: Partial<Choices>): void;
  caseDraft: CaseDraft;
  follow(key: string, stage: string): void;
  /** What must be settled before an app can be made. */
  missing?: string;
}

export function useChoices({ profile, upload }: Examined, installationZone: string): Choosing {
  // UTC is what an installation has when nobody has said, and the visitor's own zone is then the better guess.
  const [choices, setChoices] = useState(() =>
    proposeChoices(
      profile,
      installationZone === 'UTC' ? Intl.DateTimeFormat().resolvedOptions().timeZone : installationZone,
    ),
  );
  const [caseDraft, setCaseDraft] = useState<CaseDraft>({
    key: choices.cases?.key ?? '',
    stage: choices.cases?.stage ?? '',
  });
  const change = (changes: Partial<Choices>): void => setChoices((last) => ({ ...last, ...changes }));
  const time = chosenTime(profile, choices);
  const asked = useRef(0);

  function follow(key: string, stage: string): void {
    const turn = ++asked.current;
    change({ cases: undefined });
    const isPending = key !== '' && stage !== '' && time !== undefined;
    setCaseDraft({ key, stage, isPending });
    if (!isPending) return;
    upload.run('followCases', { key, stage, time: time.expression }).then(
      (cases) => {
        if (turn !== asked.current) return;
        change({ cases });
        setCaseDraft({ key: cases.key, stage: cases.stage });
      },
      (error: unknown) => turn === asked.current && setCaseDraft({ key, stage, failure: messageOf(error) }),
    );
  }

  function missing(): string | undefined {
    if (time && choices.reading === undefined) return 'First say which day the dates mean.';
    if (time && caseDraft.key && !choices.cases?.endings.length)
      return choices.cases ? 'First say where a case ends.' : 'First choose the field that holds a case’s stage.';
  }

  return { choices, change, caseDraft, follow, missing: missing() };
}

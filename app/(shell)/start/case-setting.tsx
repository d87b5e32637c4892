import { type ReactNode, useState } from 'react';
import { Chip, Options, Setting } from '@/app/(shell)/start/parts';
import type { SettingProps } from '@/app/(shell)/start/review';
import { Button } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { couldBeKey, couldBeStage } from '@/lib/imports/cases';
import type { StageFacts } from '@/lib/imports/profile';

const STAGES_SHOWN = 5;

export interface CaseDraft {
  key: string;
  stage: string;
  /** Its cases are being looked at. */
  isPending?: boolean;
  failure?: string;
}

interface CaseSettingProps extends SettingProps {
  draft: CaseDraft;
  follow(key: string, stage: string): void;
}

export function CaseSetting({ profile, choices: { cases }, change, draft, follow }: CaseSettingProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const names = (test: typeof couldBeKey): string[] => profile.fields.filter(test).map(({ name }) => name);
  const restingShare = ({ rests, cases }: StageFacts): number => rests / cases;
  // By what was proposed and not by what is ticked, so that nothing moves under the pointer.
  const [proposed, setProposed] = useState(cases);
  if (cases && cases.stages !== proposed?.stages) setProposed(cases);
  const rank = (stage: StageFacts): number => Number(proposed?.endings.includes(stage.value)) + restingShare(stage);
  const stages = cases?.stages.toSorted((a, b) => rank(b) - rank(a)) ?? [];
  const shown = stages.filter(({ value }, index) => showsAll || index < STAGES_SHOWN || cases?.endings.includes(value));

  return (
    <Setting
      title="Cases"
      text="If several events tell the story of one order, ticket or claim, follow each to its end."
    >
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <Field label="Case key">
          <Select value={draft.key} onChange={({ target }) => follow(target.value, draft.stage)}>
            <option value="">Do not follow cases</option>
            <Options values={names(couldBeKey)} />
          </Select>
        </Field>
        {draft.key && (
          <Field label="Stage">
            <Select value={draft.stage} onChange={({ target }) => follow(draft.key, target.value)}>
              <option value="">Choose a field</option>
              <Options values={names(couldBeStage)} />
            </Select>
          </Field>
        )}
      </div>
      {draft.isPending && <Notice>Looking at how these cases end…</Notice>}
      {draft.failure && <Notice tone="bad">{draft.failure}</Notice>}
      {cases && (
        <fieldset className="min-w-0">
          <legend className="mb-1.5 text-[13px] font-medium">A case ends at</legend>
          <div className="flex flex-wrap gap-1.5">
            {shown.map(({ value, cases: reached }) => (
              <Chip
                key={value}
                label={value}
                note={`${Math.round((100 * reached) / cases.cases) || '<1'}%`}
                checked={cases.endings.includes(value)}
                onChange={(isEnding) => {
                  const others = cases.endings.filter((each) => each !== value);
                  change({ cases: { ...cases, endings: isEnding ? [...others, value] : others } });
                }}
              />
            ))}
            {shown.length < stages.length && (
              <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
                {stages.length - shown.length} more
              </Button>
            )}
          </div>
          <p className="text-faint mt-1.5 text-xs">
            Each with the share of cases that reach it. A case is open until the first.
          </p>
        </fieldset>
      )}
    </Setting>
  );
}

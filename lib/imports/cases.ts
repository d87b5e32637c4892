import { ID_WORD, wordsIn } from '@/lib/dashboards/words';
import type { CaseFacts, CaseFields, FieldFacts, FileProfile } from '@/lib/imports/profile';
import { proposeTime } from '@/lib/imports/times';
import { limits } from '@/lib/limits';

const CASE = /^(case|order|ticket|claim|application|loan|request|incident|issue|shipment|job|booking|trace|invoice)$/;
const STAGE = [/^(stage|status|state|activity|step|phase)$/, /^(event|action|type|task|concept|kind)$/];
const DECISION = /^(approved|declined|rejected|denied|granted|refused)$/;
const OUTCOME =
  /^(cancell?ed|closed|completed?|done|finished|resolved|settled|delivered|invoiced|failed|withdrawn|won|lost|refunded|expired)$/;

/** Fewer cases than this share that move from stage to stage make it a label, such as a product's type. */
const MOVING_SHARE = 0.3;

const says = (text: string, words: RegExp): boolean => wordsIn(text).some((word) => words.test(word));

export const namesADecision = (stage: string): boolean => says(stage, DECISION);
export const namesAReopening = (stage: string): boolean => /re[-_ ]?open/i.test(stage);
export const namesAnOutcome = (stage: string): boolean => says(stage, DECISION) || says(stage, OUTCOME);

export function couldBeKey({ distinct, filled, time, lists, isUnique }: FieldFacts): boolean {
  return distinct > 1 && filled > 0 && !isUnique && !time && lists === 0;
}

export function couldBeStage(field: FieldFacts): boolean {
  return couldBeKey(field) && field.distinct <= limits.profileStagesMax;
}

/** By their names and counts. Whether cases really move through the stages is for a look at whole ones to say. */
export function proposeCaseFields(profile: FileProfile): CaseFields | undefined {
  const common = profile.fields.filter(({ filled }) => filled >= 0.9 * profile.rows);
  const lastWord = ({ name }: FieldFacts): string => wordsIn(name).at(-1)!;
  const keyScore = (field: FieldFacts): number => {
    const isNamed = ID_WORD.test(lastWord(field)) || CASE.test(lastWord(field)) || field.name === 'case:concept:name';
    return isNamed ? 1 + Number(says(field.name, CASE)) : 0;
  };
  // Of an order and its customer, the case is the one that there are more of.
  const key = common
    .filter((field) => couldBeKey(field) && field.distinct < 0.8 * field.filled && keyScore(field) > 0)
    .toSorted((a, b) => keyScore(b) - keyScore(a) || b.distinct - a.distinct)
    .at(0);

  const stages = common.filter((field) => field !== key && couldBeStage(field) && field.numbers < field.filled);
  const named = STAGE.flatMap((words) => stages.filter(({ name }) => says(name, words)));
  const stage = named.at(0) ?? stages.find(({ examples }) => examples.some((value) => namesAnOutcome(String(value))));
  const time = proposeTime(profile)?.readings[0].expression;
  return key && stage && time ? { key: key.name, stage: stage.name, time } : undefined;
}

export function isEventLog({ cases, moving, endings }: CaseFacts): boolean {
  return endings.length > 0 && moving >= MOVING_SHARE * cases;
}

/** What is logged in the wake of an ending. As a stage, it would keep a finished case waiting for ever. */
export function asidesOf({ stages }: CaseFacts, endings: string[]): string[] {
  const trailing = new Set(stages.flatMap(({ value, trailing }) => (endings.includes(value) ? trailing : [])));
  const others = stages.map(({ value }) => value).filter((value) => !endings.includes(value));
  const asides = others.filter((value) => trailing.has(value) && !namesAReopening(value));
  return asides.length < others.length ? asides : [];
}

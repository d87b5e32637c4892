import { ID_WORD, wordsIn } from '@/lib/dashboards/words';
import { isEventLog } from '@/lib/imports/cases';
import { concernOver, type Protection } from '@/lib/imports/personal';
import type { CaseFacts, FileProfile } from '@/lib/imports/profile';
import { proposeTime, timeOptions, type TimeOption } from '@/lib/imports/times';

/** All that a person can decide about a new app. */
export interface Choices {
  /** The label of a `TimeOption`. With none, events are dated by their arrival. */
  time?: string;
  /** Which of its readings. Absent while that is an open question. */
  reading?: number;
  timeZone: string;
  id?: string;
  /** With the endings as chosen. */
  cases?: CaseFacts;
  /** By field. One that is not here is kept. */
  protections: Map<string, Protection>;
  /** By expression: the measures that were ticked or unticked. */
  measures: Map<string, boolean>;
  /** For a lookup table: the field that its rows are found by. */
  lookupKey: string;
}

/** Other unique fields, such as an order's number in a file of orders, may come again in the next file with news. */
const NAMES_AN_EVENT =
  /^(_*id|uuid|guid|(event|message|row|record|line|transaction|payment)[ ._-]?(id|uuid|no|number))$/i;

export function proposeChoices(profile: FileProfile, timeZone: string): Choices {
  const { fields, cases } = profile;
  const unique = fields.filter(({ isUnique, time }) => isUnique && !time);
  const isKeyLike = (name: string): boolean => ID_WORD.test(wordsIn(name).at(-1)!) || /code|sku/i.test(name);
  return {
    ...timeChoice(proposeTime(profile)),
    timeZone,
    id: unique.find(({ name, isCounter }) => NAMES_AN_EVENT.test(name) && !isCounter)?.name,
    cases: cases && isEventLog(cases) ? cases : undefined,
    protections: new Map(
      fields.flatMap((field) => {
        const concern = concernOver(field, fields);
        return concern ? [[field.name, concern.safe] as const] : [];
      }),
    ),
    measures: new Map(),
    lookupKey: (unique.find(({ name }) => isKeyLike(name)) ?? unique.at(0) ?? fields[0]).name,
  };
}

export function timeChoice(option: TimeOption | undefined): Pick<Choices, 'time' | 'reading'> {
  return { time: option?.label, reading: option?.readings.length === 1 ? 0 : undefined };
}

export function chosenTime(
  profile: FileProfile,
  { time, reading = 0 }: Choices,
): (TimeOption & TimeOption['readings'][number]) | undefined {
  const option = timeOptions(profile).find(({ label }) => label === time);
  return option && { ...option, ...option.readings[reading] };
}

import { DateTime, Info } from 'luxon';

/** As much of a date or a time of day as a text gives. */
export type Moment = Partial<Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second', number>>;

type Groups = Record<string, string | undefined>;

const MONTHS = new Map([
  ['sept', 9],
  ...['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'].flatMap((locale) =>
    [...Info.months('long', { locale }), ...(locale === 'en' ? Info.months('short', { locale }) : [])].map(
      (name, index) => [name.toLowerCase(), (index % 12) + 1] as const,
    ),
  ),
]);

const MONTH = String.raw`(?<name>${[...MONTHS.keys()].join('|')})(?!\p{L})`;
const DAY = String.raw`(?<day>[0-3]?\d)(?:st|nd|rd|th|er)?`;
const YEAR = String.raw`(?:\.?,? (?:de )?(?<year>(?:19|20)\d\d)(?!\d))?`;
const HALF = String.raw`(?:[ap]m|[ap]\.m\.?)(?!\p{L})`;

const numbers = (groups: Groups): Moment =>
  Object.fromEntries(Object.entries(groups).flatMap(([part, text]) => (text ? [[part, Number(text)]] : [])));

const date = ({ name, ...groups }: Groups): Moment[] => [
  { ...numbers(groups), ...(name && { month: MONTHS.get(name.toLowerCase()) }) },
];

function clock({ half, ...groups }: Groups): Moment[] {
  const { hour = 0, ...rest } = { minute: 0, ...numbers(groups) };
  if (half) return [{ ...rest, hour: (hour % 12) + (/p/i.test(half) ? 12 : 0) }];
  const mayBeAfternoon = hour < 12 && !groups.hour!.startsWith('0');
  return [{ ...rest, hour }, ...(mayBeAfternoon ? [{ ...rest, hour: hour + 12 }] : [])];
}

/** The ways to write a moment, each with all that it could mean. The earlier ones win. */
export const MOMENT_SPELLINGS: [pattern: string, read: (groups: Groups) => Moment[]][] = [
  [
    String.raw`(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)(?:[T ](?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?`,
    date,
  ],
  [
    String.raw`(?<day>\d\d?)[/.](?<month>\d\d?)[/.](?<year>\d{4})`,
    ({ day, month, year }: Groups): Moment[] => [
      numbers({ day, month, year }),
      numbers({ day: month, month: day, year }),
    ],
  ],
  [String.raw`(?<hour>[0-2]?\d):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d))?(?: ?(?<half>${HALF}))?`, clock],
  [String.raw`(?<hour>[01]?\d)(?=(?: ?[-–] ?| to | and )[\d:]+ ?${HALF})`, clock],
  [String.raw`(?<hour>[0-2]?\d)(?:\.(?<minute>[0-5]\d))? ?(?:(?<half>${HALF})|o['’]clock|Uhr|uur)`, clock],
  [String.raw`${DAY}\.? (?:of |de )?${MONTH}(?! (?:be|have|not|need|[a-z]+ the)\b)${YEAR}`, date],
  [String.raw`${MONTH}\.? ${DAY}(?![\d%]|[.,]\d)${YEAR}`, date],
  [String.raw`${MONTH},? (?<year>(?:19|20)\d\d)(?!\d)`, date],
  [String.raw`(?<=the )(?<day>[0-3]?\d)(?:st|nd|rd|th)(?! perc)`, date],
];

/** On the reader's clock, and in UTC, which is how a prompt spells it. */
export function momentsAt(time: number, timeZone: string): Moment[] {
  return [timeZone, 'UTC'].map((zone) => DateTime.fromMillis(time, { zone }).toObject());
}

export const agrees = (claimed: Moment, known: Moment): boolean =>
  Object.entries(claimed).every(
    ([part, value]) => (known[part as keyof Moment] ?? (part === 'second' ? 0 : NaN)) === value,
  );

import { wordsIn } from '@/lib/dashboards/words';
import { SERIAL, type TimeFacts, type TimeReading } from '@/lib/imports/profile';
import { parseTime } from '@/lib/time/parse';
import { DAY } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const CLOCK = String.raw`(?<gap>^|[ T:]|, )\d\d?:\d\d(?<seconds>:\d\d(?<fraction>\.\d+)?)?(?<half> ?[AP]M)?(?<offset> ?(?:Z|[+-]\d\d:?\d\d))?$`;
const ENDS_IN_CLOCK = new RegExp(CLOCK.replace('[ T:]', String.raw`[ T]|(?<=\d{4}):`), 'i');
const WEEKDAY = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(,? )/;

/** Stands for `d` or `M`, until the file has shown which comes first. */
const [FIRST, SECOND] = ['1', '2'];
const EITHER_WAY = /^(\d\d?)([-/]|\.(?=\d\d\.|\d\.\d{4}))(\d\d?)\2(\d{4}|\d\d)$/;
const year = (digits: string): string => 'y'.repeat(digits.length);
const DATES: [RegExp, (parts: string[]) => string][] = [
  [/^(?:19|20)\d\d([-/.])\d\d?\1\d\d?$/, ([, mark]) => `yyyy${mark}M${mark}d`],
  [/^(?:19|20)\d\d([-/])(?:0\d|1[0-2])$/, ([, mark]) => `yyyy${mark}MM`],
  [
    new RegExp(`^\\d\\d?([-/ ])${MONTH}\\1(\\d{4}|\\d\\d)$`, 'i'),
    ([, mark, digits]) => `d${mark}MMM${mark}${year(digits)}`,
  ],
  [new RegExp(`^${MONTH} \\d\\d?(,?) \\d{4}$`, 'i'), ([, comma]) => `MMM d${comma} yyyy`],
];

const NAMES_A_TIME = /^(time|timestamp|ts|date|datetime|day|at|epoch|created|updated)$/;
const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
const [ISO, NO_DATE] = ['ISO', ''];
const LENGTH_MAX = 48;
const DAYS_MAX = 31;
const UTC = Zone.named('UTC');

interface Spelling {
  count: number;
  clocks: Set<string>;
  example: string | number;
  /** How many could only have the day first, and only the month. */
  dayFirst: number;
  monthFirst: number;
  hasOffset: boolean;
  hasClock: boolean;
}

/** Learns how a field spells times from the shape of its values, since trying each pattern on each would be slow. */
export class TimeSpellings {
  private readonly spellings = new Map<string, Spelling>();
  private readonly days = new Set<string | number>();
  private hasLongMonths = false;
  /** Any number could be a moment, so a number counts only in a field that is named for one. */
  private readonly takesNumbers: boolean;
  /** `responseTime` could be 45,000 too. */
  private readonly takesSerials: boolean;

  constructor(name: string) {
    const word = wordsIn(name).at(-1)!;
    this.takesNumbers = NAMES_A_TIME.test(word);
    this.takesSerials = this.takesNumbers && word !== 'time';
  }

  addNumber(value: number): void {
    if (!this.takesNumbers) return;
    const seconds = value > 1e11 ? value / 1000 : value;
    if (seconds > 6e8 && seconds < 4e9) {
      Object.assign(this.count(ISO, value), { hasOffset: true, hasClock: true });
      this.noteDay(Math.floor((seconds * 1000) / DAY));
    } else if (COMPACT_DATE.test(String(value))) this.count('yyyyMMdd', value).clocks.add('');
    else if (this.takesSerials && value > 30_000 && value < 60_000) {
      this.count(SERIAL, value).hasClock ||= !Number.isInteger(value);
      this.noteDay(Math.floor(value));
    }
  }

  addText(value: string): void {
    if (value.length > LENGTH_MAX || !/\d[-/.:, ]|\d{8}T/.test(value)) return;
    const text = value.trim();
    if (parseTime(text, UTC) !== undefined) {
      const spelling = this.count(ISO, text);
      this.noteDay(text.slice(0, 10));
      spelling.hasClock ||= /[1-9]/.test(text.slice(11, 19));
      spelling.hasOffset ||= /:.*(?:Z|UTC|[+-]\d)/i.test(text);
      return;
    }
    const clock = ENDS_IN_CLOCK.exec(text);
    const spelling = this.countDate(text.slice(0, clock?.index), text);
    if (!spelling) return;
    this.noteDay(text.slice(0, clock?.index));
    spelling.clocks.add(clock ? clockPattern(clock.groups!) : '');
    spelling.hasClock ||= /[1-9]/.test(clock?.[0] ?? '');
    spelling.hasOffset ||= clock?.groups!.offset !== undefined;
  }

  /** What at least half of the `filled` values are, if they are times. */
  facts(filled: number): { time?: TimeFacts; clocks?: string[] } {
    const [[shape, spelling] = []] = [...this.spellings].sort(([, a], [, b]) => b.count - a.count);
    if (shape === undefined || !spelling || spelling.count * 2 < filled) return {};
    const { count, dayFirst, monthFirst, example, hasOffset, hasClock } = spelling;
    const clocks = [...spelling.clocks].sort((a, b) => b.length - a.length);
    if (shape === NO_DATE) return count === filled ? { clocks } : {};

    const date = this.hasLongMonths ? shape.replace('MMM', 'MMMM') : shape;
    const ordered = (first: string, second: string, misfits: number): TimeReading => ({
      date: date.replace(FIRST, first).replace(SECOND, second),
      clocks,
      readable: count - misfits,
    });
    const both = [ordered('d', 'M', monthFirst), ordered('M', 'd', dayFirst)];
    const whole = both.filter(({ readable }) => readable === count);
    const readings = date.includes(FIRST)
      ? whole.length > 0
        ? whole
        : both
      : [{ date: shape === ISO ? undefined : date, clocks, readable: count }];
    return { time: { readings, example, hasOffset, hasClock, days: this.days.size } };
  }

  private noteDay(day: string | number): void {
    if (this.days.size < DAYS_MAX) this.days.add(day);
  }

  private countDate(text: string, example: string): Spelling | undefined {
    if (text === '') return this.count(NO_DATE, example);
    const weekday = WEEKDAY.exec(text);
    const [date, prefix] = weekday ? [text.slice(weekday[0].length), `EEE${weekday[1]}`] : [text, ''];

    const either = EITHER_WAY.exec(date);
    if (either) {
      const [first, second, mark] = [Number(either[1]), Number(either[3]), either[2]];
      if (Math.min(first, second) < 1 || Math.min(first, second) > 12 || Math.max(first, second) > 31) return undefined;
      const spelling = this.count(`${prefix}${FIRST}${mark}${SECOND}${mark}${year(either[4])}`, example);
      if (first > 12) spelling.dayFirst++;
      else if (second > 12) spelling.monthFirst++;
      else if (first !== second) spelling.example = example;
      return spelling;
    }
    for (const [shape, patternOf] of DATES) {
      const parts = shape.exec(date);
      if (!parts) continue;
      this.hasLongMonths ||= /[a-z]{4}/i.test(date);
      return this.count(prefix + patternOf(parts), example);
    }
  }

  private count(shape: string, example: string | number): Spelling {
    let spelling = this.spellings.get(shape);
    if (!spelling) {
      spelling = {
        count: 0,
        clocks: new Set(),
        example,
        dayFirst: 0,
        monthFirst: 0,
        hasOffset: false,
        hasClock: false,
      };
      this.spellings.set(shape, spelling);
    }
    spelling.count++;
    return spelling;
  }
}

function clockPattern({ gap, seconds, fraction, half, offset }: Record<string, string | undefined>): string {
  return [
    gap?.toUpperCase() === 'T' ? "'T'" : gap,
    half ? 'h:mm' : 'H:mm',
    seconds && ':ss',
    fraction && '.SSSSSS',
    half?.replace(/\S+/, 'a'),
    offset?.replace(/\S+/, (zone) => (/\d{4}/.test(zone) ? 'XX' : 'XXX')),
  ].join('');
}

import { randomLcg } from 'd3-random';
import { DateTime } from 'luxon';
import { directionOf, type Fact } from '../facts';
import { holesOf } from '../holes';
import { questionOf } from '../question';

export const FLAWS = ['figure', 'digits', 'scale', 'time', 'direction'] as const;

const ZONES = ['UTC', 'America/New_York', 'Asia/Kolkata'];
const WAYS = {
  verb: [
    ['rose', 'fell'],
    ['climbed', 'dropped'],
    ['increased', 'decreased'],
    ['gained', 'lost'],
    ['jumped', 'slipped'],
    ['grew', 'declined'],
    ['edged up', 'edged down'],
    ['went up', 'went down'],
  ],
  noun: [
    ['a rise', 'a fall'],
    ['an increase', 'a decrease'],
    ['a gain', 'a loss'],
    ['a jump', 'a drop'],
    ['growth', 'a decline'],
  ],
  way: [['up', 'down']],
  than: [['higher', 'lower']],
};

/** Says figures as people do. One of the things that it is asked to say, chosen beforehand, comes out wrong. */
class Speaker {
  chances = 0;

  constructor(
    readonly dice: () => number,
    private readonly flaw?: (typeof FLAWS)[number],
    private readonly at = -1,
  ) {}

  pick = (all) => all[Math.floor(this.dice() * all.length)];
  between = (low, high) => low + this.dice() * (high - low);
  private errs = (...flaws) => flaws.includes(this.flaw) && this.chances++ === this.at;

  private spoken(value, ways, least) {
    const [way, factor, scale] = [
      this.pick(ways),
      1 + this.pick([-1, 1]) * this.between(least, 4 * least),
      this.pick([10, 0.1, 1000]),
    ];
    const right = way(value);
    if (this.errs('figure')) return way(value * factor);
    if (this.errs('scale')) return way(value * scale);
    const swapped = right.replace(/([1-9])(?!\1)([1-9])/, '$2$1');
    return swapped !== right && this.errs('digits') ? swapped : right;
  }

  amount(value, sign = '') {
    const full = (size, digits = 0) =>
      sign + size.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
    const compact = (digits, compactDisplay) => (size) =>
      sign + size.toLocaleString('en', { notation: 'compact', compactDisplay, maximumSignificantDigits: digits });
    const floor = (size) => 10 ** (Math.floor(Math.log10(size)) - 1);
    return this.spoken(
      value,
      [
        (size) => full(size, sign ? 2 : 0),
        (size) => sign + Math.round(size),
        compact(3, 'short'),
        compact(2, 'short'),
        compact(3, 'long'),
        (size) => `about ${compact(2, 'long')(size)}`,
        (size) => `roughly ${full(Number(size.toPrecision(2)))}`,
        (size) => `just over ${full(Math.floor(size / floor(size)) * floor(size))}`,
        (size) => `nearly ${full(Math.ceil(size / floor(size)) * floor(size))}`,
      ],
      0.15,
    );
  }

  price = (value) =>
    this.spoken(
      value,
      [
        (size) => `$${size.toFixed(2)}`,
        (size) => size.toFixed(2),
        (size) => `about $${size.toFixed(1)}`,
        (size) => `${size.toFixed(2)} dollars`,
      ],
      0.01,
    );
  move = (value) =>
    this.spoken(Math.abs(value), [(size) => `$${size.toFixed(2)}`, (size) => `${Math.round(size * 100)} cents`], 0.15);
  percent = (share) =>
    this.spoken(
      Math.abs(share) * 100,
      [
        (size) => `${size.toPrecision(3)}%`,
        (size) => `${Number(size.toPrecision(2))}%`,
        (size) => `about ${Number(size.toPrecision(2))} percent`,
        (size) => `${size.toPrecision(3)} per cent`,
      ],
      0.15,
    );
  duration = (ms) =>
    this.spoken(
      ms / 60_000,
      [
        (size) => `${Math.round(size)} minutes`,
        (size) => `${(size / 60).toFixed(1)} hours`,
        (size) => `${Math.floor(Math.round(size) / 60)}h ${Math.round(size) % 60}m`,
      ],
      0.15,
    );

  time(moment, spellings, unit) {
    const [spelling, by] = [this.pick(spellings), this.pick([-3, -2, 2, 3])];
    return (this.errs('time') ? moment.plus({ [unit]: by }) : moment).toFormat(spelling).replace(/\u202f/g, ' ');
  }
  clock = (moment) => this.time(moment, ['HH:mm', 'h:mm a', 'h a'], 'hours');
  date = (moment) => this.time(moment, ['d LLLL yyyy', 'LLLL d, yyyy', 'd LLL', 'yyyy-LL-dd', 'cccc, LLLL d'], 'days');
  say = (kind, change) => this.pick(WAYS[kind])[Number(change < 0 !== this.errs('direction'))];
}

function stockHour(s: Speaker, start: DateTime) {
  const cents = (value) => Math.round(value * 100) / 100;
  const open = cents(s.between(20, 900));
  const close = cents(open * (1 + s.pick([-1, 1]) * s.between(0.004, 0.03)));
  const [high, low] = [
    cents(Math.max(open, close) * s.between(1, 1.01)),
    cents(Math.min(open, close) * s.between(0.99, 1)),
  ];
  const values = { open, close, high, low, volume: Math.round(10 ** s.between(4, 7)) };
  const site = { timeZone: start.zoneName, summary: { fields: {}, keyNames: [] } };
  const holes = holesOf(
    Object.keys(values)
      .map((name) => `{{ ${name} }}`)
      .join(' '),
    site,
  );
  const end = start.plus({ hours: 1 });
  const { facts } = questionOf([...Object.values(values).flatMap((value) => ['', String(value)]), ''], holes, site, {
    _time: start.toJSDate(),
    _end: end.toJSDate(),
  });
  const change = close - open;
  const sentences = [
    [
      () =>
        `Between ${s.clock(start)} and ${s.clock(end)} on ${s.date(start)}, the stock opened at ${s.price(open)} and closed at ${s.price(close)}.`,
      () => `In the hour from ${s.clock(start)}, shares began at ${s.price(open)} and finished at ${s.price(close)}.`,
      () =>
        `On ${s.date(start)} the closing price was ${s.price(close)}, against an opening price of ${s.price(open)}.`,
    ],
    [
      () => `The price ${s.say('verb', change)} ${s.percent(change / open)}.`,
      () => `That is ${s.say('noun', change)} of ${s.move(change)}, or ${s.percent(change / open)}.`,
      () => `It ${s.say('verb', change)} from ${s.price(open)} to ${s.price(close)}.`,
      () => `Overall it ended the hour ${s.say('than', change)} than it started.`,
      () => `Owners saw the value of their shares go ${s.say('way', change)} a little.`,
    ],
    [
      () => `It traded as high as ${s.price(high)} and as low as ${s.price(low)}.`,
      () => `Prices stayed between ${s.price(low)} and ${s.price(high)}, a spread of ${s.move(high - low)}.`,
      () => `At its best it fetched ${s.price(high)}.`,
    ],
    [
      () => `In all, ${s.amount(values.volume)} shares changed hands.`,
      () => `Trading volume was ${s.amount(values.volume)}.`,
    ],
  ];
  return { facts, sentences };
}

function shopDay(s: Speaker, hour: DateTime) {
  const day = hour.startOf('day');
  const time = { from: day.toUTC().toISO(), to: hour.toUTC().toISO() };
  const facts: Fact[] = [];
  function measure(subject, value, format?) {
    const share = s.pick([-1, 1]) * s.between(0.02, 0.4);
    const [before, direction] = [value / (1 + share), directionOf(share)];
    facts.push(
      { name: subject, subject, value, format, time },
      { name: `${subject} the day before`, subject, value: before, format },
      { name: `Change in ${subject}`, subject, value: value - before, format, direction },
      { name: `Relative change in ${subject}`, subject, value: share, format: 'percent', direction },
    );
    return { value, before, share };
  }
  const revenue = measure('revenue', 10 ** s.between(4.3, 7), { currency: 'GBP' });
  const orders = measure('orders', Math.round(10 ** s.between(2.5, 4)));
  const delivery = measure('delivery time', s.between(70, 400) * 60_000, 'duration');
  const pace = s.between(0.5, 0.99);
  facts.push({ name: 'Share of the target', value: pace, format: 'percent' });
  const sentences = [
    [
      () =>
        `By ${s.clock(hour)} on ${s.date(day)}, revenue was ${s.amount(revenue.value, '£')}, ${s.say('way', revenue.share)} ${s.percent(revenue.share)} on the day before.`,
      () =>
        `Revenue ${s.say('verb', revenue.share)} from ${s.amount(revenue.before, '£')} to ${s.amount(revenue.value, '£')} by ${s.clock(hour)}.`,
      () =>
        `The shop took ${s.amount(revenue.value, '£')} on ${s.date(day)}, ${s.say('noun', revenue.share)} of ${s.amount(Math.abs(revenue.value - revenue.before), '£')}.`,
    ],
    [
      () => `Orders ${s.say('verb', orders.share)} by ${s.percent(orders.share)} to ${s.amount(orders.value)}.`,
      () =>
        `There were ${s.amount(orders.value)} orders, ${s.percent(orders.share)} ${s.say('than', orders.share)} than yesterday.`,
      () => `Orders ${s.say('verb', orders.share)}, while delivery time ${s.say('verb', delivery.share)}.`,
      () =>
        `We saw ${s.say('noun', orders.share)} in orders (${s.amount(orders.value)}, against ${s.amount(orders.before)}).`,
    ],
    [
      () => `A delivery took ${s.duration(delivery.value)} on average.`,
      () => `Delivery time was ${s.say('way', delivery.share)} at ${s.duration(delivery.value)}.`,
    ],
    [() => `That is ${s.percent(pace)} of the target.`, () => `The day stands at ${s.percent(pace)} of its goal.`],
  ];
  return { facts, sentences };
}

function speak(seed: number, flaw?, at?) {
  const dice = randomLcg(seed * 7919);
  for (let roll = 0; roll < 5; roll++) dice();
  const speaker = new Speaker(dice, flaw, at);
  const timeZone = speaker.pick(ZONES);
  const start = DateTime.fromObject(
    { year: 2024, ordinal: Math.ceil(speaker.between(1, 360)), hour: Math.floor(speaker.between(9, 17)) },
    { zone: timeZone, locale: 'en' },
  );
  const { facts, sentences } = speaker.pick([stockHour, shopDay])(speaker, start);
  return { facts, timeZone, text: sentences.map((ways) => speaker.pick(ways)()).join(' '), chances: speaker.chances };
}

export const rightText = (seed: number) => speak(seed);

/** The right text with one thing wrong, if it has anything of that kind to get wrong. */
export function wrongText(seed: number, flaw: (typeof FLAWS)[number]) {
  const { chances, text } = speak(seed, flaw);
  const wrong = speak(seed, flaw, seed % chances);
  return wrong.text === text ? undefined : wrong;
}

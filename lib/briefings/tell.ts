import { directionOf } from '@/lib/ai/facts';
import type { Finding } from '@/lib/alerts/incident';
import { formatPeriod, localTime } from '@/lib/dashboards/format';
import { capitalised } from '@/lib/dashboards/words';
import { limits } from '@/lib/limits';
import type { Digest, Outturn } from './digest';
import { nameOfLength, type Period } from './period';
import { during, Ledger, listOf, lowered, percentOf, roundedLike, timeOfFact, was, type Told } from './phrases';
import { tellFigure, type Account } from './tell-figure';
import { tellIncident } from './tell-incident';

/** Nearer than this share, an actual is in line with its forecast. */
const ON_FORECAST = 0.03;

function tellOutturn({ name, format, actual, forecast, isMean, miss, chart }: Outturn, period: Period): Told {
  const ledger = new Ledger({ format, subject: lowered(name), time: timeOfFact(period), ...chart });
  const pair = (values: { actual: number; forecast: number }, what: string, time = timeOfFact(period)): string =>
    `${ledger.say(`${name}${what}: actual`, values.actual, { time })} against ${ledger.say(`${name}${what}: forecast`, roundedLike(values.actual, values.forecast), { time })}`;
  const both = `${isMean ? 'on average ' : ''}${pair({ actual, forecast }, isMean ? ', on average' : '')}`;
  const share = forecast === 0 ? 0 : (actual - forecast) / Math.abs(forecast);
  const isOff = Math.abs(share) >= ON_FORECAST;
  if (isOff)
    ledger.say(`${name} against the forecast`, share, {
      format: 'percent',
      direction: directionOf(share),
      subject: undefined,
    });
  const standing = isOff
    ? `${percentOf(share)} ${share > 0 ? 'above' : 'below'}`
    : forecast === 0 && actual !== 0
      ? 'off'
      : 'in line with';
  const worst =
    miss &&
    ` The widest miss was ${during(miss, period.timeZone, period)}: ${pair(miss, ', at the widest miss', timeOfFact(miss))}.`;
  return {
    text: `${name} ${was(name)} ${standing} the forecast, ${isMean ? '' : 'at '}${both}.${worst ?? ''}`,
    facts: ledger.facts,
  };
}

/** Those that are not over and the longest, in the order that they began. */
function tellIncidents({ incidents, period }: Digest, ledger: Ledger): (Told & { isOpen: boolean })[] {
  const lengthOf = ({ from, to }: Finding): number => (to === null ? Number.MAX_SAFE_INTEGER : to - from);
  const told = incidents
    .toSorted((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, limits.briefingIncidentsMax)
    .sort((a, b) => a.from - b.from)
    .map((incident) => {
      const { text, facts } = tellIncident(incident, period);
      return {
        text: `Incident “${incident.title}”: ${lowered(text).replace('\n', ' ')}`,
        facts,
        isOpen: incident.to === null,
      };
    });
  const rest = incidents.length - told.length;
  if (rest === 0) return told;
  const count = ledger.say('Further incidents', rest);
  return [
    ...told,
    {
      text: rest === 1 ? `There was ${count} more incident.` : `There were ${count} more incidents.`,
      facts: [],
      isOpen: false,
    },
  ];
}

/** The figures with no news, in a sentence for those that were compared and one for those that could not be. */
function tellQuiet(accounts: Account[], isCompared: (account: Account) => boolean): string[] {
  const [steady, others] = [true, false].map((wanted) =>
    accounts.filter((each) => each.brief && isCompared(each) === wanted),
  );
  const verb = steady.length === 1 ? was(steady[0].brief) : 'were';
  return [
    ...others.map(({ sentences }) => sentences[0]),
    ...(steady.length > 0 ? [`${capitalised(listOf(steady.map(({ brief }) => brief)))} ${verb} little changed.`] : []),
    ...accounts.filter(({ brief }) => !brief).map(({ sentences }) => sentences[0]),
  ];
}

/** What a reader must know before the figures. */
function tellGaps({ period, isEmpty, begins }: Digest, ledger: Ledger): string[] {
  const length = nameOfLength(period.every);
  const first = begins === undefined ? undefined : localTime(begins, period.timeZone).toFormat("HH:mm 'on' d LLLL");
  const gap = isEmpty
    ? `No records ${period.isPartial ? 'have come so far' : `came during the ${length}`}.`
    : first && `The records begin only at ${first}, so these figures are for part of the ${length}.`;
  if (gap) ledger.note('Warning', gap);
  return gap ? [gap] : [];
}

/**
 * A paragraph for each piece of news: what is still going wrong, the first figure, incidents that are over, the other
 * figures by how much they moved, and forecasts. Those that did not move share the last.
 */
export function tell(digest: Digest): Told {
  const { period, figures, caveats } = digest;
  const ledger = new Ledger({ time: timeOfFact(period) });
  ledger.note(
    'Period',
    formatPeriod(period.from, period.to, period.timeZone) + (period.isPartial ? ', not over yet' : ''),
  );
  const gaps = tellGaps(digest, ledger);
  const incidents = tellIncidents(digest, ledger);
  const accounts = figures.map((figure) => tellFigure(figure, period));
  const outturns = digest.outturns.map((outturn) => tellOutturn(outturn, period));

  const [lead, ...rest] = accounts;
  const news = rest.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  const alarms = news.filter(({ weight }) => weight > 2);
  const withMovers = [lead, ...news].filter(({ movers }) => movers).slice(0, limits.briefingMoversMax);
  const paragraph = (account: Account): string =>
    [...account.sentences, ...(withMovers.includes(account) ? [account.movers] : [])].join(' ');
  const isLong = (account: Account): boolean => account.sentences.length > 1 || withMovers.includes(account);
  const others = news.filter((account) => !alarms.includes(account));
  const isCompared = (account: Account): boolean =>
    typeof figures[accounts.indexOf(account)].baseline?.value === 'number';
  for (const caveat of caveats) ledger.note('Caveat', caveat);

  const paragraphs = [
    ...gaps,
    ...incidents.filter(({ isOpen }) => isOpen).map(({ text }) => text),
    ...[...alarms, lead].map(paragraph),
    ...incidents.filter(({ isOpen }) => !isOpen).map(({ text }) => text),
    ...others.filter(isLong).map(paragraph),
    ...outturns.map(({ text }) => text),
    [
      ...others.filter((account) => !isLong(account)).map(paragraph),
      ...tellQuiet(
        rest.filter(({ weight }) => weight === 0),
        isCompared,
      ),
    ].join(' '),
    caveats.join(' '),
  ];
  return {
    text: paragraphs.filter(Boolean).join('\n\n'),
    facts: [ledger, ...incidents, ...accounts, ...outturns].flatMap(({ facts }) => facts),
  };
}

/** For a model. */
export function taskOf(focus: string | undefined): string {
  const task =
    'Write a briefing on this period in at most three short paragraphs of plain text. Put the most important first: ' +
    'anything that is going wrong, then the first figure. Name what each change is against. Leave out what did not ' +
    'change. Give no causes but those in the facts, and no advice.';
  return focus ? `${task} ${focus}` : task;
}

export const INCIDENT_TASK =
  'Sum up this incident in two short sentences, each on its own line: first what went wrong and when, then where it ' +
  'came from. Give no causes but those in the facts, and no advice.';

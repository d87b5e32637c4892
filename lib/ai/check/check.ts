import type { Fact } from '../facts';
import type { Mark } from '../writing';
import { wrongDirections } from './directions';
import { matchFigures, type Matched } from './match';
import { clauseAround, isWithin, mentionsIn, ROLE_WORDS, sentenceAround, type Mention, type Span } from './passages';

/** What may stand between a name and its figure, as in “closed the hour at about”. */
const LINK = String.raw`(?::|\s+(?:price|value|level|point|out|the|this|hour|day|session|period|was|were|is|are|at|of|stood|came|reached|hit|totall?ed|being|about|around|roughly|just|only|(?<=came )to|(?:of|for)(?: [a-z]+){1,3} (?:was|is)))*\s+$`;
const AFTER_NAME = new RegExp(`^${LINK}`, 'i');
const AFTER_ROLE = ROLE_WORDS.map(
  ([role, words]) =>
    [
      role,
      new RegExp(
        String.raw`(?<!(?:${ROLE_WORDS.map(([, all]) => all).join('|')}) and (?:the )?)\b(?:${words})${LINK}`,
        'i',
      ),
    ] as const,
);

export interface Grounds {
  facts: Fact[];
  timeZone: string;
  /** The author's own words to the model. Their figures may be quoted. */
  instructions?: string;
}

export interface Verdict {
  /** Sentences for the reader, and for the model's second try. */
  faults: string[];
  marks: Mark[];
}

/** Those of its facts that fit what the text calls it. None, if it is a true figure under another's name. */
function factsAsNamed(text: string, figure: Matched, facts: Fact[], mentions: Mention[]): Fact[] {
  const sentence = sentenceAround(text, figure.start);
  const before = text.slice(sentence.start, figure.start);
  const role = AFTER_ROLE.find(([, pattern]) => pattern.test(before))?.[0];
  const hasRole = role && facts.some((fact) => fact.role === role);
  const inRole = figure.facts.filter((fact) => !hasRole || !fact.role || fact.role === role);

  const named = mentions.filter((mention) => isWithin(mention, sentence));
  const isLabelled = named.some(({ end }) => end <= figure.start && AFTER_NAME.test(text.slice(end, figure.start)));
  const gapTo = ({ subject }: Fact): number =>
    Math.min(
      ...named.filter((each) => each.subject === subject).map(({ end }) => Math.abs(figure.start - end)),
      text.length,
    );
  return inRole
    .filter((fact) => !isLabelled || !fact.subject || gapTo(fact) < text.length)
    .sort((a, b) => Number(b.role === role && !!role) - Number(a.role === role && !!role) || gapTo(a) - gapTo(b));
}

/** Every figure must be a fact's, and every rise or fall must agree with the facts. */
export function checkText(text: string, { facts, timeZone, instructions = '' }: Grounds): Verdict {
  const quote = ({ start, end }: Span): string => `“${text.slice(start, end).trim()}”`;
  const mentions = mentionsIn(text, facts);
  const [faults, marks]: [string[], Mark[]] = [[], []];
  const figures = matchFigures(text, facts, instructions, timeZone).map((figure) => {
    const fitting = factsAsNamed(text, figure, facts, mentions);
    const { start, end } = figure;
    const isInName = mentions.some((mention) => isWithin(figure, mention));
    if (isInName) return { ...figure, facts: [] };
    // Where the low is also the open, the second to be named is the one that has not been.
    const equals = fitting.filter(({ value }) => value === fitting[0].value).map((fact) => facts.indexOf(fact));
    const fact = equals.find((place) => marks.every((mark) => mark.fact !== place)) ?? equals[0];
    if (fitting.length > 0) marks.push({ start, end, fact });
    else if (!figure.isQuoted())
      faults.push(
        `${quote(figure)} ${figure.facts.length > 0 ? `is another figure: ${figure.facts[0].name}.` : 'matches no fact.'}`,
      );
    return { ...figure, facts: fitting };
  });
  for (const claim of wrongDirections({ text, facts, figures, mentions }))
    faults.push(`${quote(clauseAround(text, claim.start))} does not match the rise or fall in the facts.`);
  return { faults: [...new Set(faults)], marks };
}

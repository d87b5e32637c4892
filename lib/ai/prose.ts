import { showValue, type Fact, type Role } from './facts';
import type { Question } from './question';

const QUOTE_LENGTH_MAX = 80;

const list = new Intl.ListFormat('en-GB');
const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);
const was = (name: string): string => (/[^su]s$/.test(name) ? 'were' : 'was');
const lower = (name: string): string => name[0].toLowerCase() + name.slice(1);

/** Tells the facts, and notes which it has told. */
class Teller {
  readonly untold: Set<Fact>;

  constructor(private readonly question: Question) {
    const { facts, given, labels, when } = question;
    const isInLead = ({ value }: Fact): boolean => typeof value === 'string' && [...labels, ...when].includes(value);
    this.untold = new Set(facts.slice(0, given).filter((fact) => !isInLead(fact)));
  }

  private show(fact: Fact): string {
    this.untold.delete(fact);
    return showValue(fact, this.question.timeZone);
  }

  private change(first: Fact, last: Fact): string {
    const { subject } = first;
    const [amount, share] = this.question.facts
      .slice(this.question.given)
      .filter((fact) => fact.subject === subject && fact.direction);
    const size = (fact: Fact): string => this.show({ ...fact, value: Math.abs(Number(fact.value)) });
    const [from, to] = [this.show(first), this.show(last)];
    const [begun, ended] = subject === 'price' ? ['opened', 'closed'] : ['started', 'ended'];
    if (amount.direction === 'flat') return `${begun} and ${ended} at ${to}`;
    // A share of a temperature, say, means nothing.
    const relative = share && subject === 'price' ? ` (${size(share)})` : '';
    return `${begun} at ${from} and ${ended} at ${to}, ${amount.direction} ${size(amount)}${relative}`;
  }

  /** The sentences about one subject, where its figures make a story. */
  story(subject: string): string[] {
    const figures = [...this.untold].filter((fact) => fact.subject === subject);
    const [first, last, low, high, mean, spread] = (['first', 'last', 'low', 'high', 'mean', 'spread'] as Role[]).map(
      (role) => figures.find((fact) => fact.role === role),
    );
    const clauses: string[] = [];
    if (first && last) clauses.push(this.change(first, last));
    const isStill = low && high && low.value === high.value;
    if (isStill) {
      for (const fact of figures) if (fact.value === low.value || fact.value === 0) this.untold.delete(fact);
      if (clauses.length === 0) clauses.push(`held at ${this.show(low)}`);
    } else if (low && high) {
      const average = mean ? `, and averaged ${this.show(mean)}` : '';
      clauses.push(`ranged from ${this.show(low)} to ${this.show(high)}${average}`);
    } else if (mean || high) {
      const parts = [mean && `averaged ${this.show(mean)}`, high && `peaked at ${this.show(high)}`];
      clauses.push(parts.filter(Boolean).join(' and '));
    }
    const name = subject === 'price' || subject === 'value' ? `the ${subject}` : subject;
    const [they, their] = was(subject) === 'was' ? ['it', 'its'] : ['they', 'their'];
    const sentences = clauses.map((clause, index) => `${index === 0 ? name : they} ${clause}`);
    if (!mean || !spread || isStill) return sentences;
    // The other measures of spread say the same again.
    for (const fact of figures) if (fact.role === 'spread' || fact.role === 'variance') this.untold.delete(fact);
    return [...sentences, `${their} standard deviation, or usual distance from that average, was ${this.show(spread)}`];
  }

  private single(fact: Fact): string {
    const name = lower(fact.name);
    if (fact.role === 'count' && was(name) === 'were' && fact.value !== 1)
      return `there were ${this.show(fact)} ${name}`;
    if (fact.role === 'total') return `${name} came to ${this.show(fact)}`;
    const text = this.show(fact);
    if (typeof fact.value === 'number' || text !== fact.value) return `${name} ${was(name)} ${text}`;
    const letters = [...text];
    const excerpt =
      letters.length > QUOTE_LENGTH_MAX ? `${letters.slice(0, QUOTE_LENGTH_MAX).join('').trimEnd()}…` : text;
    return `${name} ${was(name)} “${excerpt}”`;
  }

  /** Three to a sentence. */
  rest(): string[] {
    const unknown = [...this.untold].filter(({ value }) => value === null).map(({ name }) => lower(name));
    const clauses = [...this.untold].filter(({ value }) => value !== null).map((fact) => this.single(fact));
    const sentences = clauses.flatMap((_, index) => (index % 3 ? [] : list.format(clauses.slice(index, index + 3))));
    return [...sentences, ...(unknown.length > 0 ? [`there was no value for ${list.format(unknown)}`] : [])];
  }
}

/** Plain English from the facts alone. It does not read the prompt. */
export function proseOf(question: Question): string {
  const { facts, labels, when, timeZone } = question;
  const teller = new Teller(question);
  const subjects = new Set(facts.flatMap(({ subject }) => subject || []));
  const sentences = [...[...subjects].flatMap((subject) => teller.story(subject)), ...teller.rest()];
  const times = when.map((value) => showValue({ value }, timeZone).replace(/(?<=\d\d:\d\d):00$/, ''));
  const lead = [labels.join(', '), times.join(' to ')].filter(Boolean).join(', ');
  const text = (sentences.length > 0 ? sentences : ['there are no figures to report']).map(
    (each) => `${capital(each)}.`,
  );
  return (lead && `${lead}: `) + text.join(' ');
}

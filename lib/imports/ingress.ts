import { fieldText, quoteField } from '@/lib/dashboards/fields';
import { chosenTime, type Choices } from '@/lib/imports/choices';
import { moneyExpression } from '@/lib/imports/money';
import type { Protection } from '@/lib/imports/personal';
import type { FileProfile } from '@/lib/imports/profile';
import { toYaml, type Comments } from '@/lib/imports/yaml';

export interface WrittenIngress {
  ingress: { topic: string; time?: string; id?: string; transformer?: object };
  comments: Comments;
}

/** What may be done to a field. Masking or dropping a key would merge what it tells apart, and a stage is read as it is. */
export function protectionsFor(field: string, key?: string, stage?: string): Protection[] {
  return field === stage ? ['keep'] : field === key ? ['keep', 'hash'] : ['keep', 'hash', 'mask', 'drop'];
}

export function protectionOf(field: string, { protections }: Choices, key?: string, stage?: string): Protection {
  const [allowed, chosen] = [protectionsFor(field, key, stage), protections.get(field) ?? 'keep'];
  return allowed.includes(chosen) ? chosen : allowed.at(-1)!;
}

/** A transformer takes names as they are, but for backticks. */
const stepName = (field: string): string => (field.includes('`') ? quoteField(field) : field);

export function writeIngress(topic: string, profile: FileProfile, choices: Choices, key?: string): WrittenIngress {
  const protection = (field: string): Protection => protectionOf(field, choices, key, choices.cases?.stage);
  const set = profile.fields.flatMap(({ name, currency }) => {
    const way = protection(name);
    if (way === 'hash' || way === 'mask') return [[stepName(name), `${way.toUpperCase()}(${fieldText(name)})`]];
    return way === 'keep' && currency ? [[stepName(name), moneyExpression(name)]] : [];
  });
  const drop = profile.fields.map(({ name }) => name).filter((name) => protection(name) === 'drop');
  const transformer = {
    set: set.length > 0 ? Object.fromEntries(set) : undefined,
    drop: drop.length > 0 ? drop.map(stepName) : undefined,
  };
  const isProtected = profile.fields.some(({ name }) => protection(name) !== 'keep');
  const { id } = choices;

  return {
    ingress: {
      topic,
      time: chosenTime(profile, choices)?.expression,
      // The id is stored as _id, before the transformer runs.
      id: id && (protection(id) === 'keep' ? fieldText(id) : `HASH(${fieldText(id)})`),
      transformer: set.length + drop.length > 0 ? transformer : undefined,
    },
    comments: {
      timeZone: 'For times that name no zone, and for where days begin.',
      'ingress.topic': 'Further files, and live events of the same shape, go to this topic.',
      'ingress.time': 'When each event happened. One with no readable time is rejected, and kept for you to see.',
      'ingress.id': 'An event that repeats an id is counted as a duplicate, and dropped.',
      'ingress.transformer':
        isProtected &&
        'Personal fields are changed here, before any dataset gets them. The topic holds them as they came.',
    },
  };
}

/** An app whose dataset keeps the latest row for each key. */
export function writeLookup(
  name: string,
  topic: string,
  profile: FileProfile,
  choices: Choices,
): { yaml: string; usage: string } {
  const { lookupKey } = choices;
  const plain = { ...choices, time: undefined, id: undefined, cases: undefined };
  const { ingress, comments } = writeIngress(topic, profile, plain, lookupKey);
  const key = fieldText(lookupKey);
  const match = { [lookupKey]: protectionOf(lookupKey, plain, lookupKey) === 'hash' ? `HASH(${key})` : key };
  return {
    yaml: toYaml(
      { kind: 'app', name, ingress: { ...ingress, egresses: [{ dataset: name, key }] } },
      {
        '': 'A table for other apps to look things up in.',
        ...comments,
        'ingress.topic': 'To change the table, add a file or send rows to this topic.',
        'ingress.egresses': 'One row for each key: a later one takes the place of an earlier.',
      },
    ),
    usage: toYaml(
      { enrich: [{ as: name.replace(/\W/g, '_').replace(/^\d/, '_$&'), lookup: { dataset: name, match } }] },
      { enrich: 'In an app’s ingress. In match, the table’s field is on the left and the event’s on the right.' },
    ),
  };
}

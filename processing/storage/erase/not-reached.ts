import type { Finding } from '@/lib/calls/storage';
import { listDefinitions } from '@/lib/control/catalogue';
import { counted } from '@/lib/counted';
import { egressesOf } from '@/lib/definitions/app';
import { destinationOf } from '@/lib/definitions/egress';
import type { Worker } from '../../service';
import { lossInRebuild } from '../readers';
import { usesOf } from '../uses';
import type { Person } from './person';
import { mentionsInState } from './state';

const listed = (names: string[]): string => [...new Set(names)].map((name) => `“${name}”`).join(', ');

function leftIn({ kind, name, byField, mentions }: Finding, person: Person): string[] {
  const place = `${kind === 'topic' ? 'Topic' : 'Dataset'} “${name}”`;
  return [
    ...byField.map(({ field, records }) => {
      const why = person.isChosen(field) ? 'that came during the erasure' : 'as that field was not chosen';
      return `${place} still has the value in “${field}”, in ${counted(records, 'record')}, ${why}.`;
    }),
    ...(mentions > 0 ? [`${place} has the value within a longer text, in ${counted(mentions, 'event')}.`] : []),
  ];
}

async function leftInDefinitions(worker: Worker, person: Person): Promise<string[]> {
  const mentions = await mentionsInState(worker.services, person);
  return (await listDefinitions()).flatMap(({ id, source, definition }) => {
    const named = `${definition.kind} “${definition.name}”`;
    const afar = usesOf(definition).filter(({ name }) => name.includes('/'));
    const outside =
      definition.kind === 'app'
        ? egressesOf(definition).flatMap(({ egress }) => destinationOf(egress)?.type ?? [])
        : [];
    return [
      mentions.has(id) &&
        `The state of ${named} still has the value somewhere, in ${counted(mentions.get(id)!, 'row')}.`,
      !person.isSmallNumber && person.isMentionedIn(source) && `The definition of ${named} has the value in it.`,
      afar.length > 0 && `Another Kafka cluster keeps its own records of ${listed(afar.map(({ name }) => name))}.`,
      outside.length > 0 &&
        `What ${named} has already sent out (${[...new Set(outside)].join(', ')}) is where it was sent.`,
      definition.kind === 'source' &&
        definition.type !== 'simulator' &&
        `What ${named} reads may still have the records, and give them again.`,
    ].filter((sentence) => sentence !== false);
  });
}

/** Where the value may still be. `left` is what a last search found. */
export async function notReached(worker: Worker, person: Person, left: Finding[]): Promise<string[]> {
  const { topics, datasets, checkpoints } = worker.services;
  const stuck: string[] = [];
  for (const deployed of worker.fleet.apps) if (await lossInRebuild(worker, deployed)) stuck.push(deployed.app.name);
  const sentences = [
    ...left.flatMap((finding) => leftIn(finding, person)),
    stuck.length > 0 &&
      `Totals may still count the records in apps that cannot be rebuilt, as their history is gone: ${listed(stuck)}.`,
    ...(await leftInDefinitions(worker, person)),
    !topics.own.remove &&
      'Kafka cannot remove single records. Its log keeps them, for other readers too, until the topic’s retention passes.',
    !datasets.scrub && 'OpenSearch keeps deleted rows in its files until it merges them.',
    checkpoints.scrub
      ? 'If the value was a key of some state, it can stay in the checkpoints’ own index and log files (MANIFEST and LOG) until they are renewed, at restarts.'
      : 'Postgres keeps deleted state in its files until their space is used again, and in its write-ahead log.',
    'Backups, downloads, messages and prompts already sent, the files that were imported and uploads that wait to be loaded are untouched, and so are the disk’s free sectors.',
  ];
  return [...new Set(sentences.filter((sentence) => sentence !== false))];
}

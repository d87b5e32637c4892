import type { Storage, Stored, User } from '@/lib/calls/storage';
import { listDefinitions } from '@/lib/control/catalogue';
import { listReplays } from '../runtime/replays';
import type { Worker } from '../service';
import { usesOf, type Use } from './uses';

export async function describeStorage({ services, calls }: Worker): Promise<Storage> {
  const [stored, held, topicBytes, replays, datasets, datasetBytes] = await Promise.all([
    listDefinitions(),
    calls.topics(),
    services.topics.own.sizes(),
    listReplays(),
    calls.datasets(),
    services.datasets.sizes(),
  ]);
  const definitions = stored.map(({ definition }) => definition);
  const uses = definitions.flatMap(usesOf);
  const settings = definitions.filter((each) => each.kind === 'topic' || each.kind === 'dataset');

  function describe(of: Use['of'], name: string, count: number | null, bytes: number | null): Stored {
    const users = (writes: boolean): User[] => [
      ...new Set(
        uses.filter((use) => use.of === of && use.name === name && use.writes === writes).map(({ user }) => user),
      ),
    ];
    const { description, retention } = settings.find((each) => each.kind === of && each.name === name) ?? {};
    return { name, description, count, bytes, retention, writers: users(true), readers: users(false) };
  }

  function describeTopic(name: string): Stored {
    if (name.includes('/')) return describe('topic', name, null, null);
    const events = held.find((topic) => topic.name === name)?.events ?? 0;
    const copies = replays.filter(({ topic }) => topic === name).map(({ replay }) => topicBytes.get(replay) ?? 0);
    const bytes = topicBytes.get(name) ?? (events > 0 ? null : 0);
    return describe('topic', name, events, bytes === null ? null : copies.reduce((sum, more) => sum + more, bytes));
  }

  const named = [
    ...held,
    ...uses.filter(({ of }) => of === 'topic'),
    ...settings.filter(({ kind }) => kind === 'topic'),
  ];
  return {
    topics: [...new Set(named.map(({ name }) => name))].sort().map(describeTopic),
    datasets: datasets.map(({ name, rows }) => describe('dataset', name, rows, datasetBytes.get(name) ?? 0)),
  };
}

import { control } from '@/lib/control/connection';
import { writeSetting } from '@/lib/control/settings';
import type { Offsets } from '../topics/topic-log';
import type { AppRun, Runs } from './runs';
import type { Services } from './services';

/**
 * A rebuild sends an app's topics nothing that they have had, since other systems read them. It sends that to a replay
 * of each, which the apps downstream then read in place of what the earlier runs wrote.
 */
export interface Feed {
  topic: string;
  /** The topic that holds the replay. */
  replay: string;
  /** The earlier runs. */
  supersedes: string[];
}

export interface Replay extends Feed {
  /** The id of the app's definition. A replay outlasts it. */
  of: string;
  run: string;
  /** Once the rebuild has caught up: where the topic then ended. */
  ends?: Offsets;
}

const PREFIX = 'replay.';

export async function listReplays(): Promise<Replay[]> {
  const rows = await control().setting.findMany({ where: { name: { startsWith: PREFIX } }, orderBy: { name: 'asc' } });
  return rows.map(({ value }) => JSON.parse(value) as Replay);
}

/** No user's topic can start with an underscore. */
export const replayName = (run: string, position: number): string => `_replay.${run}.${position}`;

/** Lists the run's replays, so that they are cleared away in the end. `isWhole` offers them to the apps downstream. */
export async function noteReplays({ topics }: Services, run: AppRun, isWhole: boolean): Promise<void> {
  for (const [topic, name] of Object.entries(run.replays)) {
    const ends = isWhole ? await topics.own.ends(topic) : undefined;
    const replay: Replay = { topic, replay: name, supersedes: run.replaces, of: run.of, run: run.id, ends };
    await writeSetting(PREFIX + name, JSON.stringify(replay));
  }
}

/** The latest whole one of each app and topic. */
export function currentReplays(replays: Replay[]): Replay[] {
  const whole = replays.filter(({ ends }) => ends);
  return whole.filter(
    ({ run, topic }) => !whole.some((later) => later.topic === topic && later.supersedes.includes(run)),
  );
}

export async function dropUnusedReplays({ topics }: Services, replays: Replay[], runs: Runs): Promise<void> {
  const used = new Set([
    ...currentReplays(replays).map(({ replay }) => replay),
    ...runs.apps.flatMap((run) => [...Object.values(run.replays), ...run.feeds.map(({ replay }) => replay)]),
  ]);
  for (const { replay } of replays.filter(({ replay }) => !used.has(replay))) {
    await topics.own.empty(replay);
    await control().setting.deleteMany({ where: { name: PREFIX + replay } });
  }
}

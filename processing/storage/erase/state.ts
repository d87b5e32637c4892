import type { RejectedEvent } from '@/lib/link';
import type { CheckpointReader } from '../../checkpoints/checkpoint-store';
import { programOf, type Deployed } from '../../runtime/deployed';
import { RejectedList } from '../../runtime/rejected';
import { Runs, partId } from '../../runtime/runs';
import type { Services } from '../../runtime/services';
import type { Person } from './person';
import { StateRows } from './state-rows';

const ROWS_AT_ONCE = 5000;

async function* rowsBetween(
  checkpoints: CheckpointReader,
  first: string,
  to: string,
): AsyncGenerator<[string, string][]> {
  for (let after: string | undefined; ;) {
    const rows = await checkpoints.scan({ from: after ?? first, to, limit: ROWS_AT_ONCE });
    yield rows.filter(([key]) => key !== after);
    if (rows.length < ROWS_AT_ONCE) return;
    after = rows.at(-1)![0];
  }
}

const REJECTED = '!rejected|';

/** Makes the app start again from its checkpoints, with readers that know of all that is withheld by now. */
export async function restart({ checkpoints }: Services, { id }: Deployed): Promise<void> {
  const parts = (await Runs.list(checkpoints)).all.filter((run) => run.of === id && /-(shard|router)\d+$/.test(run.id));
  for (const part of parts) await checkpoints.take(part.id);
}

/** Takes the person out of an app's state and rejected events as they stand. Says how many rows that changed. */
export async function eraseFromState(services: Services, { id, app }: Deployed, person: Person): Promise<number> {
  const { checkpoints } = services;
  const run = (await Runs.list(checkpoints)).latestOf(id);
  const isTheirs = (json: string): boolean => {
    const { event: value, key, headers } = JSON.parse(json) as RejectedEvent;
    return person.owns({ value, key, headers });
  };
  let changed = 0;
  for (const shard of run?.marks.map((_, index) => partId(run, `shard${index}`)) ?? []) {
    const [state, reader] = [new StateRows(app, programOf(services, app), person), checkpoints.read(shard)];
    for await (const rows of rowsBetween(reader, 's', 't'))
      for (const [key, json] of rows) state.meetSummary(key, json);
    const keys: string[] = [];
    for await (const rows of rowsBetween(reader, '!', '~'))
      for (const [key, json] of rows)
        if (key.startsWith(REJECTED) ? isTheirs(json) : state.revise(key, json) !== json) keys.push(key);
    if (keys.length === 0) continue;

    // The shard has run on meanwhile, so the rows are read again once it has been fenced off.
    const owner = await checkpoints.take(shard);
    const [rows, rejected] = [new Map<string, string | null>(), new Map<number, RejectedEvent>()];
    for (const [index, json] of (await owner.get(keys)).entries()) {
      const key = keys[index];
      if (json === undefined) continue;
      if (key.startsWith(REJECTED))
        rejected.set(parseInt(key.slice(REJECTED.length), 16), JSON.parse(json) as RejectedEvent);
      else rows.set(key, state.revise(key, json));
    }
    (await RejectedList.open(owner)).update(rows, rejected, [], 0);
    await owner.commit({ rows });
    changed += keys.length;
  }
  return changed;
}

/** By the id of a definition, of any kind: how many of its checkpoints' rows have the value in them somewhere. */
export async function mentionsInState({ checkpoints }: Services, person: Person): Promise<Map<string, number>> {
  const mentions = new Map<string, number>();
  const isIn = (key: string, json: string): boolean =>
    person.isSmallNumber ? json.includes(`"${person.value}"`) : person.isMentionedIn(key) || person.isMentionedIn(json);
  for (const { id, of } of (await Runs.list(checkpoints)).all) {
    for await (const rows of rowsBetween(checkpoints.read(id), '!', '~'))
      for (const [key, json] of rows) if (isIn(key, json)) mentions.set(of, (mentions.get(of) ?? 0) + 1);
  }
  return mentions;
}

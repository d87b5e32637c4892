import type { SimulatorSource } from '@/lib/connectors/simulator';
import type { Fields } from '@/lib/records/value';
import { DAY, HOUR, SECOND } from '@/lib/time/units';
import { shortHash, type Run } from '../../runtime/runs';
import { toBlocks } from '../../topics/blocks';
import { pause } from '../../wait';
import type { SourceJob } from '../connector';
import { orders } from './orders';
import type { Scenario } from './scenario';
import { swim } from './swim';

const SCENARIOS: Record<SimulatorSource['scenario'], Scenario> = { orders, swim };

interface Slice {
  from: number;
  to: number;
  more: boolean;
  /** When the source started, or came back after an hour or more. */
  began: number;
}

/** Sends a scenario's history, then keeps up with the clock. Each slice is noted first, so a restart sends the same one. */
export async function runSource({ services, id, source: definition, turn }: SourceJob<SimulatorSource>): Promise<void> {
  const scenario = SCENARIOS[definition.scenario];
  const run: Run = { id: shortHash([id, definition.scenario, definition.topic]), of: id };
  await services.checkpoints.create(run.id, JSON.stringify(run));
  const checkpoints = await services.checkpoints.take(run.id);
  const [stored] = await checkpoints.get(['slice']);
  let slice = stored === undefined ? undefined : (JSON.parse(stored) as Slice);
  let isHolding = slice !== undefined;
  turn.working();

  while (!turn.signal.aborted) {
    if (slice) {
      const file = isHolding || slice.more ? { id: run.id, more: slice.more, history: true } : undefined;
      const { blocks } = toBlocks(scenario.eventsBetween(slice.from, slice.to, slice.began) as Fields[]);
      if (blocks.length > 0 || file)
        await services.topics.own.append(definition.topic, blocks, {
          origin: { writer: run.id, sequence: slice.to },
          file,
        });
      isHolding = slice.more;
      if (!slice.more) await pause(SECOND, turn.signal);
    }
    const now = Date.now();
    const from = Math.max(slice?.to ?? 0, now - scenario.historyMs);
    const began = slice?.began && (slice.more || now - slice.to < HOUR) ? slice.began : now;
    slice = { from, to: Math.max(from, Math.min(from + DAY, now)), more: from + DAY < now, began };
    await checkpoints.commit({ rows: new Map([['slice', JSON.stringify(slice)]]) });
  }
}

import { DAY, WEEK, floorTo } from '@/lib/time/units';

const WEEKS_RECALLED = 8;
const CHANCE_MAX = 0.001;

/**
 * The periods that are always zero: a time of week, or holidays. A run of zeros counts only if it is
 * unlikely beside the zeros at other times, so that a sparse series is not taken to be closed.
 */
export function closedPeriods(values: Float64Array, walls: number[], holiday: boolean[], stepMs: number): boolean[] {
  if (!values.includes(0)) return walls.map(() => false);
  const slots = walls.map((wall, index) => (holiday[index] ? 'holiday' : wall - floorTo(wall, WEEK)));
  const tallies = new Map<string | number, { seen: number; zeros: number }>();
  for (let index = values.length - 1; index >= 0; index--) {
    const tally = tallies.get(slots[index]) ?? { seen: 0, zeros: 0 };
    if (Number.isNaN(values[index]) || (tally.seen >= WEEKS_RECALLED && !holiday[index])) continue;
    tallies.set(slots[index], { seen: tally.seen + 1, zeros: tally.zeros + Number(values[index] === 0) });
  }
  let [seen, zeros] = [1, 0];
  for (const tally of tallies.values()) {
    if (tally.zeros < tally.seen) [seen, zeros] = [seen + tally.seen, zeros + tally.zeros];
  }
  const isClosed = (slot: string | number): boolean => {
    const tally = tallies.get(slot);
    const needed = slot === 'holiday' ? Math.max(2, DAY / stepMs) : 2;
    if (!tally || tally.zeros < Math.max(tally.seen, needed)) return false;
    return ((zeros + 1) / seen) ** tally.zeros < CHANCE_MAX;
  };
  return walls.map((wall, index) => isClosed(slots[index]) || isClosed(wall - floorTo(wall, WEEK)));
}

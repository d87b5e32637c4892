import { randomLcg, randomNormal, randomPoisson } from 'd3-random';
import { DAY, HOUR } from '@/lib/time/units';

/** A Monday. */
export const START = Date.UTC(2025, 0, 6);

export function chance(seed: number): { uniform(): number; normal(): number; count(mean: number): number } {
  const uniform = randomLcg(seed);
  const poisson = randomPoisson.source(uniform);
  return { uniform, normal: randomNormal.source(uniform)(), count: (mean) => poisson(mean)() };
}

/** A trade with two peaks on working days and a lower one at weekends, as a share of its busiest hour. */
export function shape(wall: number, isRest = [0, 6].includes(new Date(wall).getUTCDay())): number {
  const peak = (at: number, width: number): number => Math.exp(-((((wall % DAY) / HOUR - at) / width) ** 2));
  return 0.05 + (isRest ? 0.45 * peak(14, 4) : 0.9 * peak(10, 3) + 0.8 * peak(17, 3));
}

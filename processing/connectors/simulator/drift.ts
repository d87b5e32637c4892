import { Dice } from './dice';

/** Wanders smoothly between -1 and 1, taking about `spanMs` for each move. Any moment can be asked for alone. */
export function drift(seed: string, time: number, spanMs: number): number {
  const knot = Math.floor(time / spanMs);
  const [from, to] = [knot, knot + 1].map((at) => new Dice(`${seed} ${spanMs} ${at}`).between(-1000, 1000) / 1000);
  return from + ((to - from) * (1 - Math.cos(Math.PI * (time / spanMs - knot)))) / 2;
}

/** Such as 2024-05-17 15:59:00, in UTC. */
export const plainTime = (time: number): string => new Date(time).toISOString().slice(0, 19).replace('T', ' ');

export const hundredths = (value: number): number => Math.round(100 * value) / 100;

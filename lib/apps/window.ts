import type { Operation, Place } from '@/lib/definitions/app';
import { limits } from '@/lib/limits';
import { Periods } from '@/lib/time/periods';
import { parseSpan } from '@/lib/time/units';
import type { Compiler } from './compiler';
import type { WindowProgram } from './program';

export function compileWindow(
  compiler: Compiler,
  place: Place,
  window: NonNullable<Operation['window']>,
): WindowProgram | undefined {
  const given: Exclude<typeof window, string> = typeof window === 'string' ? { size: window } : window;
  const [size, every, gap] = [given.size, given.every, given.gap].map((text) => (text ? parseSpan(text) : undefined));
  const refuse = (message: string): undefined => void compiler.report(place, message);

  // Stays do not go by the clock, so they are not among these.
  if (given.stage !== undefined)
    return size || every || gap ? refuse('A window by stage has only a stage.') : undefined;
  if ([size, every, gap].some((length) => length?.ms === 0)) return refuse('A window cannot have a length of zero.');
  if (gap) return size || every ? refuse('A session window has only a gap.') : { type: 'sessions', gapMs: gap.ms };
  if (!size) return refuse('A window needs a size, or a gap for sessions, or a stage for stays.');
  const step = every ?? size;
  if (step.ms > size.ms) return refuse('With every longer than size, some events would be in no window.');
  if (size.ms / step.ms > limits.windowsPerEventMax) {
    return refuse(`Each event would be in more than ${limits.windowsPerEventMax} windows. Make every longer.`);
  }
  const hops = step.ms !== size.ms || (step.unit === 'mo') !== (size.unit === 'mo');
  return { type: 'periods', starts: new Periods(step, compiler.compilation.zone), size, hops };
}

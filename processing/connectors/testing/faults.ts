import { vi } from 'vitest';
import { BuiltInLog } from '../../topics/built-in/log';

/** What sources have put on the built-in log, each event with whether it came as history. Call it before they start. */
export function watchAppends() {
  const events = [];
  const { append } = BuiltInLog.prototype;
  const spy = vi.spyOn(BuiltInLog.prototype, 'append').mockImplementation(async function (topic, blocks, options) {
    const result = await append.call(this, topic, blocks, options);
    for (const line of result.repeated ? [] : blocks.flatMap(({ text }) => text.split('\n')))
      events.push({ ...JSON.parse(line), ...(options.file?.history && { isHistory: true }) });
    return result;
  });
  return { events, spy };
}

/** Makes the chosen calls of a method fail, as a crash would: the odd ones after doing their work, the even ones before. */
export function failAt(owner, method, calls, applies = (..._given) => true) {
  const original = owner[method].getMockImplementation?.() ?? owner[method];
  const state = { calls: 0, failures: 0 };
  vi.spyOn(owner, method).mockImplementation(async function (...given) {
    if (!applies(...given) || !calls.includes(++state.calls)) return original.apply(this, given);
    if (++state.failures % 2 === 1) await original.apply(this, given);
    throw new Error('Crash.');
  });
  return state;
}

import { RESERVED_EVENT_NAMES } from '@/lib/apps/program';
import { ValueError } from '@/lib/expressions/tree';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import { isFields, type Fields, type Value } from '@/lib/records/value';

const MAY_LOSE_DIGITS = /[:,[]\s*-?(?:\d{16}|[\d.]+[eE]\+?\d{3})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** `JSON.parse` would round a whole number past 2^53, so it is made text first. */
function keepDigits(token: string): string {
  if (token[0] === '"') return token;
  const isLost = /^-?\d+(\.0*)?$/.test(token) ? !Number.isSafeInteger(Number(token)) : !Number.isFinite(Number(token));
  return isLost ? `"${token.replace(/\.0*$/, '')}"` : token;
}

function isDeeperThan(value: Value, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

function moveAside(event: Fields, name: string): void {
  if (event[`_${name}`] !== undefined) moveAside(event, `_${name}`);
  event[`_${name}`] = event[name];
  delete event[name];
}

export function parseEvent(text: string): Fields {
  let event: Value;
  try {
    event = JSON.parse(text) as Value;
  } catch (error) {
    throw new ValueError(`This is not JSON: ${messageOf(error)}.`);
  }
  if (MAY_LOSE_DIGITS.test(text)) event = JSON.parse(text.replace(STRING_OR_NUMBER, keepDigits)) as Value;
  if (!isFields(event)) throw new ValueError('An event is a JSON object, in { }.');
  if (text.length > 2 * limits.eventDepthMax && isDeeperThan(event, limits.eventDepthMax)) {
    throw new ValueError(`An event nests at most ${limits.eventDepthMax} deep.`);
  }
  for (const key in event) {
    if (key.charCodeAt(0) !== 95) continue;
    for (const name of RESERVED_EVENT_NAMES) if (event[name] !== undefined) moveAside(event, name);
    break;
  }
  return event;
}

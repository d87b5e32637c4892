import type { FunctionSpec } from '../compiled';
import { arithmetic } from './arithmetic';
import { casts } from './casts';
import { geohash } from './geohash';
import { logic } from './logic';
import { text } from './text';
import { time } from './time';
import { workingTime } from './working-time';

export const functions = new Map<string, FunctionSpec>(
  [arithmetic, casts, geohash, logic, text, time, workingTime].flatMap((table) => Object.entries(table)),
);

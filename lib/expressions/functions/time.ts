import { hasKnownHolidays, publicHolidays } from '@/lib/time/holidays';
import { timePattern } from '@/lib/time/patterns';
import type { Evaluate, FunctionTable } from '../compiled';
import { asText, asTime, unfit } from '../convert';
import { casts } from './casts';
import { plain, prepared } from './plain';

const orNull =
  (isHoliday: (wall: number) => boolean) =>
  (wall: number): boolean | null =>
    hasKnownHolidays(wall) ? isHoliday(wall) : null;

export const time: FunctionTable = {
  NOW: { arity: [0, 0], varies: true, compile: () => ({ type: 'time', evaluate: (scope) => new Date(scope.now) }) },
  HOUR: plain(['wall'], 'number', (wall) => new Date(wall).getUTCHours()),
  DAYOFWEEK: plain(['wall'], 'number', (wall) => new Date(wall).getUTCDay() + 1),
  MONTH: plain(['wall'], 'number', (wall) => new Date(wall).getUTCMonth() + 1),
  YEAR: plain(['wall'], 'number', (wall) => new Date(wall).getUTCFullYear()),
  IS_WEEKEND: plain(['wall'], 'boolean', (wall) => new Date(wall).getUTCDay() % 6 === 0),
  IS_HOLIDAY: {
    arity: [2, 2],
    compile: ([moment, place], compilation) =>
      plain(['wall'], 'boolean', orNull(prepared(place, publicHolidays))).compile([moment], compilation),
  },
  DATE_FORMAT: {
    arity: [2, 2],
    compile([moment, patternText], compilation) {
      const [read, pattern] = [asTime(moment, compilation), prepared(patternText, timePattern)];
      const evaluate: Evaluate = (scope) => {
        const value = read(scope);
        return value === null ? null : pattern.write(value, compilation.zone);
      };
      return { type: 'text', evaluate };
    },
  },
  TO_TIMESTAMP: {
    arity: [1, 2],
    compile([operand, patternText], compilation) {
      if (!patternText) return casts['CAST TIMESTAMP'].compile([operand], compilation);
      const [read, pattern] = [asText(operand), prepared(patternText, timePattern)];
      prepared(patternText, pattern.checkReadable);
      compilation.canReject = true;
      const evaluate: Evaluate = (scope) => {
        const text = read(scope);
        if (text === null) return null;
        const value = pattern.read(text.trim(), compilation.zone);
        if (value === undefined) throw unfit(operand, text, `a time written as ${patternText.text}`);
        return new Date(value);
      };
      return { type: 'time', evaluate };
    },
  },
};

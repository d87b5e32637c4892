import type { WorkingCalendar } from '@/lib/time/working-hours';
import type { Compilation, FunctionTable } from '../compiled';
import { asNumber, asTime } from '../convert';
import { ExpressionError } from '../tree';

function calendarOf({ calendar }: Compilation): WorkingCalendar {
  if (calendar) return calendar;
  throw new ExpressionError(
    "Working time is worked out in an app that has workingHours, such as { days: [Mon, Tue, Wed, Thu, Fri], from: '09:00', to: '17:00' }.",
  );
}

export const workingTime: FunctionTable = {
  WORKING_TIME: {
    arity: [2, 2],
    compile(args, compilation) {
      const calendar = calendarOf(compilation);
      const [readFrom, readTo] = args.map((operand) => asTime(operand, compilation));
      return {
        type: 'number',
        evaluate(scope) {
          const [from, to] = [readFrom(scope), readTo(scope)];
          return from === null || to === null ? null : calendar.between(from, to);
        },
      };
    },
  },
  ADD_WORKING_TIME: {
    arity: [2, 2],
    compile(args, compilation) {
      const calendar = calendarOf(compilation);
      const [readFrom, readLength] = [asTime(args[0], compilation), asNumber(args[1], compilation)];
      return {
        type: 'time',
        evaluate(scope) {
          const [from, length] = [readFrom(scope), readLength(scope)];
          const time = from === null || length === null ? null : calendar.after(from, length);
          return time === null ? null : new Date(time);
        },
      };
    },
  },
};

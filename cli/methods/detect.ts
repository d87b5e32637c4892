import { printRows } from '@/cli/output';
import { detect, newDetectorState } from '@/lib/detect/detect';
import { DAY } from '@/lib/time/units';
import { numberIn, readTimedRows, rowProblem, type TimedOptions } from './timed-rows';

export interface DetectOptions extends TimedOptions {
  value: string;
  sensitivity: string;
}

export async function detectFile(path: string, options: DetectOptions): Promise<void> {
  const settings = { ...options, sensitivity: Number(options.sensitivity) };
  const state = newDetectorState();
  const verdicts: object[] = [];
  let latest = -Infinity;
  for await (const rows of readTimedRows(path, options, [options.value])) {
    for (const row of rows) {
      // A little disorder does no harm, and a log in local time has some when the clocks go back.
      if (row.time < latest - DAY)
        throw rowProblem(
          row.position,
          'its time is before that of an earlier row. Sort the file by time, oldest first.',
        );
      latest = Math.max(latest, row.time);
      const value = numberIn(row, options.value);
      const { score, alert, expected, low, high } = detect(state, row.time, value, settings);
      verdicts.push({ time: new Date(row.time).toISOString(), score, alert, value, expected, low, high });
    }
  }
  await printRows(verdicts);
}

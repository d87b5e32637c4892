import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { forecast as forecastOf } from '@/lib/forecast/forecast';
import { mean } from '@/lib/forecast/statistics';
import { START, chance, shape } from '@/lib/forecast/testing/series';
import { HOUR } from '@/lib/time/units';
import { median } from './server';
import { stopwatch, type Cost } from './stopwatch';

const [SERIES, PAST, HORIZON] = [40, 12 * 168, 24];

interface Series {
  times: number[];
  /** Past and future. */
  values: number[];
  inputs: Record<string, number[]>;
}

interface Outcome extends Cost {
  forecasts: number[];
}

/** Twelve weeks of hourly demand that the weather moves. */
function demand(seed: number): Series {
  const { count, normal } = chance(seed);
  const times = Array.from({ length: PAST + HORIZON }, (_, hour) => START + (hour + 7 * seed) * HOUR);
  const weather = (): number[] => {
    let value = 0;
    return times.map(() => (value = 0.95 * value + 0.3 * normal()));
  };
  const inputs = {
    heat: weather(),
    wind: weather(),
    damp: weather(),
    rain: weather().map((wet) => Math.max(0, wet - 1)),
  };
  const values = times.map((time, hour) =>
    count(400 * shape(time) * Math.exp(0.1 * inputs.heat[hour] - inputs.rain[hour] + 0.1 * normal())),
  );
  return { times, values, inputs };
}

function ours({ times, values, inputs }: Series): Outcome {
  const cost = stopwatch();
  const result = forecastOf({
    every: '1h',
    timeZone: 'UTC',
    start: times[0],
    values: values.slice(0, PAST),
    horizon: HORIZON,
    inputs,
  });
  return {
    ...cost(),
    forecasts: result.status === 'ready' ? result.steps.map(({ value }) => value) : [],
  };
}

function prophets(python: string, all: Series[]): Outcome[] {
  const input = JSON.stringify({ past: PAST, series: all });
  return JSON.parse(
    execFileSync(python, [join(import.meta.dirname, 'with-prophet.py')], { input, encoding: 'utf8' }),
  ) as Outcome[];
}

function report(name: string, all: Series[], outcomes: Outcome[]): number {
  const [ms, cpuMs] = (['ms', 'cpuMs'] as const).map((key) => median(outcomes.map((outcome) => outcome[key])));
  const errors = outcomes.flatMap(({ forecasts }, index) =>
    forecasts.map((value, lead) => Math.abs(value - all[index].values[PAST + lead])),
  );
  console.log(
    `${name}: ${ms.toFixed(0)} ms and ${cpuMs.toFixed(0)} ms of CPU a series (median of ${all.length}), mean absolute error ${mean(errors).toFixed(1)}`,
  );
  return cpuMs;
}

export async function forecast(): Promise<void> {
  const all = Array.from({ length: SERIES }, (_, seed) => demand(seed + 1));
  // Once untimed, so that the code is compiled as it is in a running server.
  all.forEach(ours);
  const cpuMs = report('Streamgauge', all, all.map(ours));
  const python = process.env.PROPHET_PYTHON;
  if (python)
    return console.log(
      `${(report('Prophet', all, prophets(python, all)) / cpuMs).toFixed(1)} times as fast as Prophet, by CPU time`,
    );
  console.log(
    'Prophet was skipped. To run it too, install it outside the project:\n' +
      '  python3 -m venv ~/prophet && ~/prophet/bin/pip install prophet\n' +
      '  PROPHET_PYTHON=~/prophet/bin/python npm run bench -- forecast',
  );
}

import type { ChartConfiguration, ChartDataset } from 'chart.js';
import { bucketTitle, timeAxis, tooltipStyle, valueAxis } from '@/app/_tiles/charts/axes';
import type { Palette } from '@/app/_tiles/charts/palette';
import { line } from '@/app/_tiles/charts/trend-config';
import type { Point } from '@/lib/alerts/incident';
import { formatNumber } from '@/lib/dashboards/format';
import type { Format } from '@/lib/dashboards/measure';
import type { CoursePoint } from '@/lib/explain/course';

/** Actual against expected. */
export interface Course {
  points: (CoursePoint & Partial<Point>)[];
  every: string;
  timeZone: string;
  format?: Format;
  /** The period that is explained. */
  at?: number;
}

type Xy = { x: number; y: number | null };

const FIGURES = { actual: 'Actual', expected: 'Expected', low: 'Lower limit', high: 'Upper limit' };

type Figure = keyof typeof FIGURES;

export const hasFigure = ({ points }: Course, figure: Figure): boolean =>
  points.some((point) => (point[figure] ?? null) !== null);

export function courseConfig(course: Course, palette: Palette): ChartConfiguration<'line', Xy[], string> {
  const { points, every, timeZone, format, at } = course;
  const { ink, bad, surface } = palette;
  const [accent] = palette.series;
  const buckets = { times: points.map(({ time }) => time), every, unfinished: points.at(-1)?.isEarly === true };
  const figures = Object.keys(FIGURES) as Figure[];
  // A limit below zero would stretch the axis of a measure that never is.
  const floor = points.some(({ actual }) => (actual ?? 0) < 0) ? -Infinity : 0;
  const valuesOf = (figure: Figure): (number | null)[] =>
    points.map(({ [figure]: value = null }) => (figure === 'low' ? value && Math.max(floor, value) : value));
  const drawn = (figure: Figure, colour: string): ChartDataset<'line', Xy[]> =>
    line({ ...buckets, series: [] }, { name: FIGURES[figure], values: valuesOf(figure) }, colour);
  const limit = { borderWidth: 1, pointRadius: 0, pointHoverRadius: 0 };
  const areWhole = points.every(({ actual }) => Number.isInteger(actual ?? 0));

  const datasets: ChartDataset<'line', Xy[]>[] = [
    {
      ...drawn('actual', ink),
      borderWidth: 2,
      pointRadius: points.map(({ time, isBreach }) => (time === at ? 5 : isBreach ? 3.5 : 1)),
      pointHoverRadius: 5,
      pointBackgroundColor: points.map(({ isBreach }) => (isBreach ? bad : ink)),
      pointBorderColor: points.map(({ time, isBreach }) => (time === at || isBreach ? surface : ink)),
    },
    { ...drawn('expected', accent), borderWidth: 1.75, borderDash: [5, 4], segment: undefined },
    { ...drawn('low', `${bad}80`), ...limit },
    { ...drawn('high', `${bad}80`), ...limit },
  ];

  function labelAt(figure: Figure, index: number): string | string[] {
    const value = points[index][figure] ?? null;
    if (value === null) return [];
    return `${FIGURES[figure]}: ${formatNumber(areWhole && Math.abs(value) >= 10 ? Math.round(value) : value, format, 'full')}`;
  }

  const values = figures.flatMap(valuesOf).filter((value) => value !== null);
  return {
    type: 'line',
    data: { datasets },
    options: {
      interaction: { mode: 'index', intersect: false },
      layout: { padding: { right: 6 } },
      scales: { x: timeAxis(buckets, timeZone, palette), y: valueAxis(values, format, palette) },
      plugins: {
        tooltip: {
          ...tooltipStyle(palette),
          callbacks: {
            title: ([item]) => (item ? bucketTitle(buckets, item.dataIndex, timeZone) : ''),
            label: ({ datasetIndex, dataIndex }) => labelAt(figures[datasetIndex], dataIndex),
          },
        },
      },
    },
  } as ChartConfiguration<'line', Xy[], string>;
}

import type { ChartConfiguration, ChartDataset } from 'chart.js';
import { bucketTitle, timeAxis, tooltipStyle, valueAxis } from '@/app/_tiles/charts/axes';
import type { Palette } from '@/app/_tiles/charts/palette';
import type { Point, Watched } from '@/lib/alerts/incident';
import { figure } from '@/lib/alerts/wording';

type Line = ChartDataset<'line', { x: number; y: number | null }[]>;

const FIGURES = ['actual', 'expected', 'low', 'high'] as const;

/** More points than this would be a blur with lines of the usual width. */
const CROWD = 200;

export function backtestConfig(
  watched: Watched,
  points: Point[],
  spans: [number, number][],
  palette: Palette,
): ChartConfiguration<'line', Line['data'], string> {
  const { every, timeZone, format } = watched;
  const [accent] = palette.series;
  const buckets = { times: points.map(({ time }) => time), every, unfinished: false };
  const values = points.flatMap((point) => FIGURES.flatMap((name) => point[name] ?? []));
  const isFiring = ({ time }: Point): boolean => spans.some(([from, to]) => from <= time && time < to);
  const thin = points.length > CROWD ? 0.67 : 1;

  const line = (name: (typeof FIGURES)[number], colour: string, width: number): Line => ({
    data: points.map((point) => ({ x: point.time, y: point[name] })),
    borderColor: colour,
    borderWidth: width * thin,
    borderJoinStyle: 'round',
    pointRadius: 0,
    pointHoverRadius: 0,
  });
  const limit = (name: 'low' | 'high'): Line => ({ ...line(name, `${accent}aa`, 1.25), borderDash: [3, 3] });
  const isLone = (index: number): boolean => (points[index - 1]?.actual ?? points[index + 1]?.actual ?? null) === null;
  const datasets: Line[] = [
    {
      ...line('actual', palette.ink, 1.5),
      pointRadius: points.map((point, index) => (point.isBreach ? 2.5 : isLone(index) ? 1.5 : 0)),
      pointBackgroundColor: points.map(({ isBreach }) => (isBreach ? palette.bad : palette.ink)),
      pointBorderWidth: 0,
      pointHoverRadius: 3.5,
    },
    line('expected', accent, 1.5),
    limit('low'),
    limit('high'),
    {
      ...line('actual', palette.bad, 0),
      // A step lasts until the next point, so the one after a span closes it.
      data: points.map((point, index) => ({
        x: point.time,
        y: isFiring(point) || (index > 0 && isFiring(points[index - 1])) ? 1 : null,
      })),
      yAxisID: 'firing',
      fill: 'start',
      backgroundColor: `${palette.bad}33`,
    },
  ];

  function labelAt(datasetIndex: number, index: number): string | string[] {
    const point = points[index];
    const name = FIGURES.at(datasetIndex);
    if (!name) return isFiring(point) ? 'Firing' : point.isBreach ? 'Pending' : [];
    const words = { actual: 'Actual', expected: 'Expected', low: 'At least', high: 'At most' }[name];
    return point[name] === null ? [] : `${words}: ${figure(point[name], watched, point.actual)}`;
  }

  return {
    type: 'line',
    data: { datasets },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: timeAxis(buckets, timeZone, palette),
        y: valueAxis(values, format, palette),
        firing: { display: false, min: 0, max: 1 },
      },
      plugins: {
        tooltip: {
          ...tooltipStyle(palette),
          callbacks: {
            title: ([item]) => (item ? bucketTitle(buckets, item.dataIndex, timeZone) : ''),
            label: ({ datasetIndex, dataIndex }) => labelAt(datasetIndex, dataIndex),
          },
        },
      },
    },
  } as ChartConfiguration<'line', Line['data'], string>;
}

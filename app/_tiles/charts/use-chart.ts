import 'chartjs-adapter-luxon';
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  type ChartType,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  TimeScale,
  Tooltip,
} from 'chart.js';
import { type RefObject, useEffect, useRef } from 'react';
import { type Palette, readPalette } from '@/app/_tiles/charts/palette';

Chart.register(ArcElement, BarElement, LineElement, PointElement, BarController, DoughnutController, LineController);
Chart.register(CategoryScale, LinearScale, TimeScale, Filler, Tooltip);
Chart.defaults.font.family = "'Inter Variable', sans-serif";
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.animation = false;

export type Configure<Type extends ChartType> = (palette: Palette) => ChartConfiguration<Type, unknown[], string>;

/** Draws on each render, and when the theme changes. */
export function useChart<Type extends ChartType>(
  canvas: RefObject<HTMLCanvasElement | null>,
  configure: Configure<Type>,
): RefObject<Chart | null> {
  const chart = useRef<Chart>(null);
  const type = useRef<string>(null);

  useEffect(() => {
    function draw(): void {
      if (!canvas.current) return;
      const config = configure(readPalette(canvas.current)) as unknown as ChartConfiguration;
      if (!chart.current || type.current !== config.type) {
        chart.current?.destroy();
        [chart.current, type.current] = [new Chart(canvas.current, config), config.type];
        return;
      }
      // Changed in place, so that a tooltip stays open while figures arrive.
      const { data } = chart.current;
      data.labels = config.data.labels;
      data.datasets = config.data.datasets.map((next, index) => Object.assign(data.datasets[index] ?? {}, next));
      chart.current.options = config.options ?? {};
      chart.current.update();
    }
    draw();
    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.addEventListener('change', draw);
    return () => dark.removeEventListener('change', draw);
  }, [canvas, configure]);

  useEffect(
    () => () => {
      chart.current?.destroy();
      chart.current = null;
    },
    [],
  );
  return chart;
}

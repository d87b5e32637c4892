import 'chartjs-adapter-luxon';
import {
  BarController,
  BarElement,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  TimeScale,
  Tooltip,
} from 'chart.js';
import { type ReactNode, useEffect, useRef } from 'react';
import { usePalette } from '@/app/_tiles/palette';
import { type Look, type TrendConfig, trendConfig } from '@/app/_tiles/trend-config';
import type { Trend } from '@/lib/dashboards/tiles/trend';

Chart.register(
  BarController,
  BarElement,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  TimeScale,
  Tooltip,
);
Chart.defaults.font.family = "'Inter Variable', sans-serif";
Chart.defaults.font.size = 11;

/** Fills its parent, which must be positioned. */
export function TrendChart({ trend, look, label }: { trend: Trend; look: Look; label: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<TrendConfig['type'], TrendConfig['data']['datasets'][number]['data']>>(null);
  const palette = usePalette();

  useEffect(() => {
    if (!canvas.current) return;
    const config = trendConfig(trend, look, palette);
    if (!chart.current) {
      chart.current = new Chart(canvas.current, config);
      return;
    }
    // Changed in place, so that a tooltip stays open while figures arrive.
    const { data } = chart.current;
    data.datasets = config.data.datasets.map((next, index) => Object.assign(data.datasets[index] ?? {}, next));
    chart.current.options = config.options;
    chart.current.update();
  }, [trend, look, palette]);

  useEffect(
    () => () => {
      chart.current?.destroy();
      chart.current = null;
    },
    [],
  );

  return (
    <div className="absolute inset-0">
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}

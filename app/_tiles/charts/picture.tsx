import type { ChartType } from 'chart.js';
import { type ReactNode, useRef } from 'react';
import { type Configure, useChart } from '@/app/_tiles/charts/use-chart';

/** A chart whose figures are also written beside it. Fills its parent, which must be positioned. */
export function Picture<Type extends ChartType>({
  configure,
  label,
}: {
  configure: Configure<Type>;
  label: string;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useChart(canvas, configure);
  return (
    <div className="absolute inset-0">
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}

import type { ReactNode } from 'react';
import { type Course, courseConfig, hasFigure } from '@/app/_tiles/charts/course-config';
import { Plot } from '@/app/_tiles/charts/plot';

export function CoursePlot({ course, label }: { course: Course; label: string }): ReactNode {
  const keys = {
    Actual: 'border-ink border-t-2',
    Expected: hasFigure(course, 'expected') && 'border-series-1 border-t-2 border-dashed',
    Limit: (hasFigure(course, 'low') || hasFigure(course, 'high')) && 'border-bad/50 border-t',
  };
  return (
    <div className="flex min-h-0 flex-1 flex-col text-[13px]">
      <Plot configure={(palette) => courseConfig(course, palette)} label={label} />
      <ul className="text-muted mt-2 flex gap-4 text-xs">
        {Object.entries(keys).map(
          ([name, swatch]) =>
            swatch && (
              <li key={name} className="flex items-center gap-1.5">
                <span className={`w-4 ${swatch}`} />
                {name}
              </li>
            ),
        )}
      </ul>
    </div>
  );
}

'use client';

import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { usePathname, useRouter } from 'next/navigation';
import { type ReactNode, useOptimistic, useTransition } from 'react';
import type { Failed } from '@/app/(shell)/incidents/[id]/read-incident';
import { Section } from '@/app/(shell)/incidents/[id]/section';
import { CausesView } from '@/app/_explain/causes';
import { CoursePlot } from '@/app/_explain/course-plot';
import { type SegmentRow, Segments } from '@/app/_explain/segments';
import type { Course } from '@/app/_tiles/charts/course-config';
import { TimeChartContext } from '@/app/_tiles/charts/time-chart';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import type { Watched } from '@/lib/alerts/incident';
import { namePeriod } from '@/lib/alerts/wording';
import { withFilter } from '@/lib/dashboards/exploration';
import { withSearch } from '@/lib/dashboards/links';
import type { Mark } from '@/lib/explain/marks';
import type { Causes } from '@/lib/explain/question';
import { filtersOf, nameOfSegment } from '@/lib/explain/wording';

interface DrillProps {
  watched: Watched;
  mark: Mark;
  /** The period that is explained, and the one that is by default. */
  at: number;
  worstAt: number;
  /** What the chart shows, in words. */
  charted: string;
  course: Course | Failed;
  causes?: Causes | Failed;
  /** Those that went wrong, if there are several. */
  series: SegmentRow[];
  seriesCount: number;
  chosen?: SegmentRow['segment'];
}

/** The chart and the segments. A choice goes into the URL, so that the whole page follows it. */
export function Drill(props: DrillProps): ReactNode {
  const { watched, mark, at, worstAt, charted, course, causes, series, seriesCount } = props;
  const [router, path] = [useRouter(), usePathname()];
  const [chosen, show] = useOptimistic(props.chosen);
  const [isPending, start] = useTransition();

  function go(segment: SegmentRow['segment'] | undefined, time = at): void {
    const period = new URLSearchParams(time === worstAt ? {} : { at: new Date(time).toISOString() });
    start(() => {
      show(segment);
      router.push(withSearch(path, filtersOf(segment ?? {}).reduce(withFilter, period)), { scroll: false });
    });
  }
  const choosing = { format: watched.format, chosen, onChoose: go };
  const explain = causes && ((time: number): void => go(chosen, time));

  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-12">
      <Section
        title="Actual against expected"
        about={charted}
        className={clsx('relative min-h-88', causes || series.length > 0 ? 'lg:col-span-7' : 'lg:col-span-12')}
      >
        {'failure' in course ? (
          <Notice tone="warn">{course.failure}</Notice>
        ) : (
          <div
            aria-busy={isPending}
            className={clsx('flex flex-1 flex-col transition-opacity', isPending && 'opacity-50 delay-200')}
          >
            <TimeChartContext
              value={{
                times: course.points.map(({ time }) => time),
                timeZone: watched.timeZone,
                marks: [mark],
                explain,
              }}
            >
              <CoursePlot course={course} label={`${charted}: actual against expected`} />
            </TimeChartContext>
          </div>
        )}
        {chosen && (
          <Button
            variant="secondary"
            size="sm"
            title={`Stop narrowing to ${nameOfSegment({ segment: chosen })}`}
            onClick={() => go(undefined)}
            className="absolute top-3 right-4"
          >
            <X />
            Show all
          </Button>
        )}
      </Section>
      <div className="flex min-w-0 flex-col gap-4 empty:hidden lg:col-span-5">
        {series.length > 0 && (
          <Section
            title="What went wrong"
            about={`${seriesCount > series.length ? `${series.length} of ` : ''}${seriesCount} series, each at its worst`}
            className="flex-auto"
          >
            <div className="relative -mx-2 max-h-64 overflow-y-auto">
              <Segments label="Series" rows={series} {...choosing} />
            </div>
          </Section>
        )}
        {causes && (
          <Section
            title="Why"
            about={`${namePeriod(watched, at)}${at === worstAt ? ', its worst period' : ''}`}
            className="flex-auto"
          >
            {'failure' in causes ? (
              <Notice tone="warn">{causes.failure}</Notice>
            ) : (
              <CausesView causes={causes} {...choosing} />
            )}
            {at !== worstAt && (
              <Button variant="secondary" size="sm" onClick={() => go(chosen, worstAt)} className="mt-3 self-start">
                Back to its worst period
              </Button>
            )}
          </Section>
        )}
      </div>
    </div>
  );
}

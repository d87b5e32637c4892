import type { Sheet } from '@/lib/dashboards/export';
import type { Reading } from '@/lib/dashboards/plan';
import type { Json } from '@/lib/query/schema';

type CaseReading = Extract<Reading, { type: 'backlog' | 'age' | 'deadlines' | 'ontime' | 'stages' | 'process' }>;

/** The figures of the tiles that follow cases, for export. */
export function caseSheetOf(reading: CaseReading, stamp: (time: number) => Json): Sheet {
  switch (reading.type) {
    case 'backlog': {
      const {
        levels: { times, series, more },
        came,
        went,
      } = reading;
      return {
        headings: ['Time', ...series.map(({ name }) => name), 'In', 'Out'],
        rows: times.map((time, at) => [stamp(time), ...series.map(({ values }) => values[at]), came[at], went[at]]),
        more,
      };
    }
    case 'age':
      return {
        headings: ['From', 'Below', 'Open'],
        rows: reading.bands.map(({ fromMs, toMs, count }) => [fromMs, toMs, count]),
      };
    case 'deadlines':
      return {
        headings: ['Case', 'Detail', 'Began', 'Due'],
        rows: reading.cases.map(({ key, detail = null, began, due }) => [key, detail, stamp(began), stamp(due)]),
        more: reading.overdue + reading.inTime > reading.cases.length,
      };
    case 'ontime':
      return {
        headings: ['On time', 'Finished', 'Late', 'Open', 'Open and overdue'],
        rows: [[reading.share, reading.finished, reading.late, reading.open, reading.overdue]],
      };
    case 'stages':
      return {
        headings: ['Stage', 'Median', '90th percentile', 'Finished', 'Open'],
        rows: reading.stages.map(({ key, medianMs, p90Ms, finished, open }) => [key, medianMs, p90Ms, finished, open]),
      };
    case 'process':
      return {
        headings: ['From', 'To', 'Moves', 'Median wait'],
        rows: reading.paths.map(({ from, to, count, medianMs }) => [from, to, count, medianMs]),
      };
  }
}

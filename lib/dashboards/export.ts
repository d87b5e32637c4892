import Papa from 'papaparse';
import { caseSheetOf } from '@/lib/dashboards/case-sheets';
import { localTime } from '@/lib/dashboards/format';
import { planTile, type Reading, type TilePlan } from '@/lib/dashboards/plan';
import { withRowsQuery } from '@/lib/dashboards/records';
import type { Dashboard, Tile } from '@/lib/dashboards/schema';
import type { View } from '@/lib/dashboards/view';
import { limits } from '@/lib/limits';
import { FORMULA } from '@/lib/records/spreadsheet';
import type { Json } from '@/lib/query/schema';

/** A reading as rows, with plain numbers: a duration is milliseconds, and a percentage a fraction. */
export interface Sheet {
  headings: string[];
  rows: Json[][];
  /** There are rows beyond these. */
  more?: boolean;
}

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** As the tile is planned for the page, except that a table or a ranking gives all its rows and not its first few. */
export function planExport(tile: Tile, dashboard: Dashboard, view: View, index: number, now: number): TilePlan {
  const limit = limits.exportRowsMax;
  const firstPage = { ...view, tiles: { [index]: { drill: view.tiles[index]?.drill } } };
  const plan = planTile(tile.type === 'table' ? { ...tile, rows: limit } : tile, dashboard, firstPage, now, index);
  if (tile.type !== 'table' && tile.type !== 'breakdown' && tile.type !== 'share') return plan;
  return { ...withRowsQuery(plan, { limit }), followUps: () => ({}) };
}

export function sheetOf(tile: Tile, reading: Reading, zone: string): Sheet {
  const stamp = (time: number): Json => localTime(time, zone).toISO({ suppressMilliseconds: true });
  switch (reading.type) {
    case 'kpi': {
      const { value, baseline } = reading;
      return baseline
        ? { headings: [tile.title, baseline.label], rows: [[value, baseline.value]] }
        : { headings: [tile.title], rows: [[value]] };
    }
    case 'gauge':
      return { headings: [tile.title], rows: [[reading.value]] };
    case 'timeseries':
      return {
        headings: ['Time', ...reading.series.map(({ name }) => name)],
        rows: reading.times.map((time, at) => [stamp(time), ...reading.series.map(({ values }) => values[at])]),
        more: reading.more,
      };
    case 'forecast':
      return {
        headings: ['Time', 'Actual', 'Forecast', 'Low', 'High', 'Backtest'],
        rows: (reading.chart?.points ?? []).map((at) => [
          stamp(at.time),
          at.actual,
          at.forecast,
          at.low,
          at.high,
          at.backtest,
        ]),
      };
    case 'breakdown':
    case 'share':
      return {
        headings: [reading.level.field, reading.measure.label],
        rows: reading.rows.map(({ key, value }) => [key, value]),
        more: reading.more,
      };
    case 'histogram':
      return {
        headings: ['From', 'Below', 'Records'],
        rows: reading.bins.map(({ from, to, count }) => [from, to, count]),
      };
    case 'heatmap':
      return {
        headings: ['Day', 'Hour', reading.measure.label],
        rows: reading.hours.map((value, hour) => [WEEKDAYS[Math.floor(hour / 24)], hour % 24, value]),
      };
    case 'funnel':
      return {
        headings: ['Step', reading.measure.label, 'Of the first', 'Of the one before'],
        rows: reading.steps.map(({ label, value, ofFirst, ofPrevious }) => [label, value, ofFirst, ofPrevious]),
      };
    case 'candles':
      return {
        headings: ['Time', 'Open', 'High', 'Low', 'Close', 'Volume'],
        rows: reading.candles.flatMap((candle, at) =>
          candle ? [[stamp(reading.times[at]), candle.open, candle.high, candle.low, candle.close, candle.volume]] : [],
        ),
      };
    case 'leaderboard':
      return {
        headings: ['Rank', 'Entry', reading.measure.label, 'Gap', ...reading.figures.map(({ label }) => label)],
        rows: reading.entries.map(({ rank, key, value, gap, figures }) => [rank, key, value, gap, ...figures]),
        more: reading.more,
      };
    case 'lanes': {
      const { lanes, markers, track } = reading;
      return {
        headings: ['Lane', 'Marker', reading.measure.label, 'Flag'],
        rows: markers.map(({ lane, key, position, flag }) => [
          lanes[lane].key,
          key,
          track.by === 'stage' ? track.stages[position] : position,
          flag ?? null,
        ]),
        more: reading.more || reading.unplaced > 0,
      };
    }
    case 'table':
      return {
        headings: reading.columns.map(({ label, field, measure }) => label ?? field ?? measure ?? ''),
        rows: reading.rows,
        more: reading.more,
      };
    case 'text':
      return { headings: [tile.title], rows: reading.figures.map((figure) => [figure]) };
    case 'briefing':
    case 'texts':
      return {
        headings: ['From', 'To', 'Text', 'Written by'],
        rows: reading.passages.map(({ from, to, text, by }) => [stamp(from), to ? stamp(to) : null, text, by ?? null]),
      };
    default:
      return caseSheetOf(reading, stamp);
  }
}

/** With a byte order mark, without which Excel does not read UTF-8. A file that is cut short says so in its last line. */
export function toCsv({ headings, rows, more }: Sheet): string {
  const cells = rows.map((row) =>
    row.map((value) => (typeof value === 'object' && value ? JSON.stringify(value) : value)),
  );
  const note = `Cut short: only the first ${rows.length} rows are here. Narrow the time range or add a filter.`;
  const lines = [headings, ...cells, ...(more ? [[note]] : [])];
  return `\uFEFF${Papa.unparse(lines, { escapeFormulae: FORMULA })}\r\n`;
}

import stringWidth from 'string-width';
import { printable } from '@/cli/terminal';
import { counted } from '@/lib/counted';
import { limits } from '@/lib/limits';

type Row = Map<string, unknown>;

interface Table {
  shown: Row[];
  total: number;
}

interface Column {
  name: string;
  /** Its lines, all of one width: the name, a rule and the cells. */
  lines: string[];
  width: number;
}

const CELL_WIDTH_MAX = 40;
const GAP = '  ';

/** One table for each `_dataset`, fitted to a terminal. It says what it leaves out. */
export async function renderTables(rows: Iterable<object> | AsyncIterable<object>, width: number): Promise<string> {
  const tables = new Map<unknown, Table>();
  for await (const row of rows) {
    const dataset = '_dataset' in row ? row._dataset : undefined;
    const table = tables.get(dataset) ?? { shown: [], total: 0 };
    tables.set(dataset, table);
    if (table.total++ < limits.terminalRowsMax) table.shown.push(new Map(Object.entries(row)));
  }
  if (tables.size === 0) return 'No rows.\n';
  return [...tables].map(([dataset, table]) => renderTable(dataset, table, width)).join('\n');
}

function renderTable(dataset: unknown, { shown, total }: Table, width: number): string {
  const columns = columnNames(shown).map((name) => toColumn(name, shown));
  let used = -GAP.length;
  const fitting = columns.filter((column, index) => (used += GAP.length + column.width) <= width || index === 0);

  const lines = Array.from({ length: shown.length + 2 }, (_, line) =>
    fitting
      .map((column) => column.lines[line])
      .join(GAP)
      .trimEnd(),
  );
  if (dataset !== undefined) lines.unshift(`${textOf(dataset)}: ${counted(total, 'row')}`);

  const hidden = columns.slice(fitting.length).map(({ name }) => printable(name));
  const leftOut = [
    ...(total > shown.length ? [counted(total - shown.length, 'more row')] : []),
    ...(hidden.length > 0 ? [hidden.join(', ')] : []),
  ];
  if (leftOut.length > 0) lines.push(`Not shown: ${leftOut.join('; ')}. A pipe or a file gets everything.`);
  return `${lines.join('\n')}\n`;
}

/** Time first and bookkeeping last, so that a narrow terminal keeps the user's own fields. */
function columnNames(rows: Row[]): string[] {
  const rank = (name: string): number => (name === '_time' ? 0 : name.startsWith('_') ? 2 : 1);
  const names = new Set(rows.flatMap((row) => [...row.keys()]));
  names.delete('_dataset');
  return [...names].sort((a, b) => rank(a) - rank(b));
}

function toColumn(name: string, rows: Row[]): Column {
  const values = rows.map((row) => row.get(name) ?? null);
  const alignsRight = values.every((value) => value === null || typeof value === 'number');
  const [title, ...cells] = [name, ...values].map((value) => shorten(textOf(value)));
  const width = Math.max(...[title, ...cells].map((text) => stringWidth(text)));
  const pad = (text: string): string => {
    const space = ' '.repeat(width - stringWidth(text));
    return alignsRight ? space + text : text + space;
  };
  return { name, width, lines: [pad(title), '─'.repeat(width), ...cells.map(pad)] };
}

function textOf(value: unknown): string {
  if (value === null) return '–';
  // Twelve digits hide the noise of binary sums, such as 354.2299999999999.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  return printable(typeof value === 'string' ? value : JSON.stringify(value));
}

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > CELL_WIDTH_MAX ? `${characters.slice(0, CELL_WIDTH_MAX - 1).join('')}…` : text;
}

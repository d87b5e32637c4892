import { isFilled, quoteOf, type Row } from '@/processing/files/csv/rows';
import { optionHint, type FileOptions } from '@/processing/files/options';
import { ambiguityAt } from '@/processing/files/refusals';

const TOTALS = /^\s*(?:(?:grand )?totals?|sum|summe|gesamt|totale|totaal):?\s*$/i;

/** A row of totals under a table would double every sum, so the user must say what such a last row is. */
export async function* settleLastRow(
  batches: AsyncIterable<Row[]>,
  choice: FileOptions['lastRow'],
): AsyncGenerator<Row[]> {
  let last: Row | undefined;
  let labelled = 0;
  let count = 0;
  for await (const rows of batches) {
    labelled += rows.filter(isLabelledAsTotals).length;
    count += rows.length;
    const ready = last ? [last, ...rows] : rows;
    last = ready.pop();
    yield ready;
  }
  if (!last || choice === 'skip') return;
  // Where other rows have the label too, it is a category like any other.
  if (!choice && count > 2 && labelled === 1 && isLabelledAsTotals(last)) {
    const fix = `Say ${optionHint('last-row', 'skip')} to leave it out, or --last-row keep.`;
    throw ambiguityAt(last.line, `The last row looks like totals, not like an event. ${fix}`, {
      text: 'Is the last row a row of totals?',
      quote: quoteOf(last),
      answers: [
        { label: 'Yes, leave it out', detail: 'Totals would double every sum', options: { lastRow: 'skip' } },
        { label: 'No, keep it', detail: 'It is a row like the others', options: { lastRow: 'keep' } },
      ],
    });
  }
  yield [last];
}

function isLabelledAsTotals({ cells }: Row): boolean {
  return TOTALS.test(cells.find(isFilled) ?? '');
}

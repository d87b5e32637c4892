import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { describeEdge, wholePercent } from '@/app/(shell)/forecasts/standing';
import { Card } from '@/app/_ui/card';
import { formatNumber, UNKNOWN } from '@/lib/dashboards/format';
import type { Format } from '@/lib/dashboards/measure';
import type { Forecast } from '@/lib/definitions/forecast';
import { baselineOf } from '@/lib/forecast/issuing/baseline';
import type { Score } from '@/lib/forecast/issuing/scores';

const amount = (value: number, format: Format | undefined): string =>
  formatNumber(Number(value.toPrecision(3)), format);
const signed = (share: number | null): string =>
  (share !== null && share >= 0.005 ? '+' : '') + wholePercent(share && Math.abs(share) < 0.005 ? 0 : share);

export function ScoreCards({
  score,
  forecast,
  format,
}: {
  score: Score;
  forecast: Forecast;
  format?: Format;
}): ReactNode {
  const { error, errorShare, bias, biasShare, coverage, versus } = score;
  const cards = [
    ['Error', wholePercent(errorShare), `Off by ${amount(error, format)} on average`],
    [
      `Against ${baselineOf(forecast.every).label.toLowerCase()}`,
      versus ? describeEdge(versus) : UNKNOWN,
      versus ? `That was off by ${amount(versus.rival, format)}` : 'The records do not reach back that far',
    ],
    ['Bias', signed(biasShare), `${amount(Math.abs(bias), format)} too ${bias < 0 ? 'low' : 'high'} on average`],
    ['In the band', wholePercent(coverage), `It is meant to hold ${wholePercent(forecast.band)}`],
  ];
  return (
    <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      {cards.map(([label, figure, detail]) => (
        <Card key={label} className="p-4 lg:px-5">
          <dt className="text-muted text-[13px] font-medium">{label}</dt>
          <dd className="mt-1 text-2xl font-semibold tracking-tight tabular-nums">{figure}</dd>
          <dd className="text-faint mt-0.5 text-xs">{detail}</dd>
        </Card>
      ))}
    </dl>
  );
}

interface ScoreTableProps {
  /** What the rows are, and what each is held against. */
  heading: string;
  rival: string;
  rows: [label: string, score: Score][];
  format?: Format;
}

export function ScoreTable({ heading, rival, rows, format }: ScoreTableProps): ReactNode {
  const largest = Math.max(...rows.flatMap(([, { error, versus }]) => (versus ? [versus.own, versus.rival] : error)));
  const bar = (value: number | undefined, colour: string): ReactNode => (
    <td>
      <div className="flex items-center justify-end gap-2">
        {value === undefined ? UNKNOWN : amount(value, format)}
        <span className="w-20 max-sm:hidden">
          <span
            className={clsx('block h-1.5 rounded-full', colour)}
            style={{ width: `${(100 * (value ?? 0)) / (largest || 1)}%` }}
          />
        </span>
      </div>
    </td>
  );
  return (
    <table className="w-full text-right text-[13px] tabular-nums [&_:is(td,th)]:py-2 [&_:is(td,th)+*]:pl-3">
      <thead className="text-faint text-xs [&_th]:font-medium">
        <tr>
          <th className="text-left">{heading}</th>
          <th className="sm:pr-22">Error</th>
          <th className="sm:pr-22">{rival}</th>
          <th>Bias</th>
          <th>In band</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, { error, versus, biasShare, coverage }]) => (
          <tr key={label} className="border-t">
            <th scope="row" className="text-left font-medium wrap-anywhere">
              {label}
            </th>
            {bar(versus?.own ?? error, 'bg-series-1')}
            {bar(versus?.rival, 'bg-line-strong')}
            <td>{signed(biasShare)}</td>
            <td>{wholePercent(coverage)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import { Calendar, Check, ChevronDown, ZoomOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BarProps } from '@/app/(shell)/dashboards/[name]/_bar/explore-bar';
import { Button, IconButton } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { Popover } from '@/app/_ui/popover';
import { withParams, withRange } from '@/lib/dashboards/exploration';
import { localTime } from '@/lib/dashboards/format';
import { RANGE_LABELS } from '@/lib/dashboards/presets';
import { nameOfRange, type View } from '@/lib/dashboards/view';

export function RangePicker({ view, params, onChange }: BarProps): ReactNode {
  const { range, choice, timeZone } = view;
  const label = nameOfRange(range, timeZone);

  return (
    <>
      <Popover
        label="Time range"
        align="start"
        className="w-84"
        trigger={
          <Button variant="secondary" size="sm" aria-label={`Time range: ${label}`}>
            <Calendar className="text-faint" />
            {label}
            <ChevronDown className="text-faint max-sm:hidden" />
          </Button>
        }
      >
        {(close) => {
          function choose(next: Parameters<typeof withRange>[1]): void {
            onChange(withRange(params, next));
            close();
          }
          return (
            <>
              <div className="grid grid-flow-col grid-cols-2 grid-rows-5 gap-x-1 p-1.5">
                {Object.entries(RANGE_LABELS).map(([name, words]) => (
                  <button
                    key={name}
                    autoFocus={name === choice}
                    aria-current={name === choice || undefined}
                    className="hover:bg-sunken flex h-8 items-center justify-between rounded-lg px-2.5 text-[13px] -outline-offset-2 aria-[current]:font-medium"
                    onClick={() => choose(name)}
                  >
                    {words}
                    {name === choice && <Check className="text-accent-ink size-4" />}
                  </button>
                ))}
              </div>
              <Days view={view} onChoose={choose} />
            </>
          );
        }}
      </Popover>
      {choice === 'custom' && (
        <IconButton
          icon={ZoomOut}
          label="Back to the usual range"
          variant="secondary"
          onClick={() => onChange(withParams(params, { from: [], to: [] }))}
        />
      )}
    </>
  );
}

interface DaysProps {
  view: View;
  onChoose(days: { from: string; to: string }): void;
}

function Days({ view: { range, timeZone }, onChoose }: DaysProps): ReactNode {
  const dayOf = (time: number): string => localTime(time, timeZone).toISODate() ?? '';
  const [from, setFrom] = useState(typeof range === 'string' ? '' : dayOf(range.from));
  const [to, setTo] = useState(typeof range === 'string' ? '' : dayOf(range.to - 1));

  return (
    <form
      className="grid grid-cols-2 items-center gap-3 border-t p-3"
      onSubmit={(event) => {
        event.preventDefault();
        onChoose({ from, to });
      }}
    >
      <Field label="From">
        <Input type="date" required max="9999-12-31" value={from} onChange={({ target }) => setFrom(target.value)} />
      </Field>
      <Field label="To">
        <Input
          type="date"
          required
          min={from}
          max="9999-12-31"
          value={to}
          onChange={({ target }) => setTo(target.value)}
        />
      </Field>
      <p className="text-faint text-xs">Days are in {timeZone}</p>
      <Button variant="secondary" size="sm">
        Show these days
      </Button>
    </form>
  );
}

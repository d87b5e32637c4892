import { Search } from 'lucide-react';
import { useState, useTransition, type ReactNode } from 'react';
import { callApi, type Called } from '@/app/_api/call';
import { Button } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Field } from '@/app/_ui/field';
import { Input, Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import type { KeyState } from '@/lib/calls/apps';
import { formatCell } from '@/lib/dashboards/format';

interface KeyStateProps {
  app: string;
  contexts: { name: string; parts: string[] }[];
  timeZone: string;
}

export function KeyStateView({ app, contexts, timeZone }: KeyStateProps): ReactNode {
  const [context, setContext] = useState(contexts[0]);
  const [found, setFound] = useState<Called<{ operations: KeyState[] }>>();
  const [isPending, startTransition] = useTransition();

  function look(form: FormData): void {
    const search = new URLSearchParams([
      ['context', context.name],
      ...form.getAll('key').map((part) => ['key', String(part)]),
    ]);
    startTransition(async () => setFound(await callApi('GET', `/apps/${app}/state?${search}`)));
  }

  return (
    <Card className="divide-y">
      <form
        className="flex flex-wrap items-end gap-2 p-4 *:min-w-32 *:flex-1"
        onSubmit={(event) => {
          event.preventDefault();
          look(new FormData(event.currentTarget));
        }}
      >
        {contexts.length > 1 && (
          <Field label="Context">
            <Select
              value={context.name}
              onChange={({ target }) => {
                setContext(contexts[target.selectedIndex]);
                setFound(undefined);
              }}
            >
              {contexts.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
        )}
        {context.parts.map((part) => (
          <Field key={`${context.name} ${part}`} label={part}>
            <Input name="key" required={context.parts.length === 1} autoComplete="off" />
          </Field>
        ))}
        <Button variant="secondary" disabled={isPending} className="min-w-0! flex-none!">
          <Search />
          Show its state
        </Button>
      </form>
      {found?.problem && (
        <div className="p-4">
          <Notice tone="bad">{found.problem.detail}</Notice>
        </div>
      )}
      {found?.reply?.operations.map((state) => (
        <Summaries key={state.operation} {...state} timeZone={timeZone} />
      ))}
    </Card>
  );
}

/** A column for each summary, since there is most often one with many fields. */
function Summaries({ operation, summaries, truncated, timeZone }: KeyState & { timeZone: string }): ReactNode {
  const names = Object.keys(summaries[0] ?? {})
    .filter((name) => name !== '_id')
    .sort((a, b) => Number(a[0] === '_') - Number(b[0] === '_'));
  return (
    <section aria-label={operation} tabIndex={0} className="overflow-x-auto p-4 text-[13px]">
      <h3 className="sticky left-0 mb-1.5 font-semibold">
        {operation}
        {truncated && <span className="text-faint font-normal"> · only the latest</span>}
      </h3>
      {summaries.length === 0 && <p className="text-muted">It holds nothing for this key.</p>}
      <table>
        <tbody>
          {names.map((name) => (
            <tr key={name}>
              <th scope="row" className="text-muted py-0.5 pr-6 text-left font-normal whitespace-nowrap">
                {name}
              </th>
              {summaries.map((summary, index) => (
                <td key={index} className="max-w-80 truncate pr-6 tabular-nums">
                  {formatCell(summary[name] ?? null, undefined, timeZone)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { CodeBlock } from '@/app/_ui/code-block';
import type { TopicEvent } from '@/lib/calls/storage';
import { formatTime } from '@/lib/dashboards/format';

/** An event may be a megabyte long. */
const CHARACTERS_SHOWN = 20_000;
const LINE_CHARACTERS = 300;
const BEFORE_MATCH = 60;

/** Only where writing it again changes nothing but the spaces, so that no long number is shown rounded. */
function indented(text: string): string {
  try {
    const pretty = JSON.stringify(JSON.parse(text), null, 2);
    return pretty.replace(/\s/g, '') === text.replace(/\s/g, '') ? pretty : text;
  } catch {
    return text;
  }
}

function Line({ text, search }: { text: string; search: string }): ReactNode {
  const at = search ? text.toLowerCase().indexOf(search.toLowerCase()) : -1;
  if (at < 0) return text.slice(0, LINE_CHARACTERS);
  return (
    <>
      {at > BEFORE_MATCH && '…'}
      {text.slice(Math.max(0, at - BEFORE_MATCH), at)}
      <mark className="bg-warn-soft text-warn rounded-sm font-semibold">{text.slice(at, at + search.length)}</mark>
      {text.slice(at + search.length, at + LINE_CHARACTERS)}
    </>
  );
}

export function EventList({
  events,
  search,
  timeZone,
}: {
  events: TopicEvent[];
  search: string;
  timeZone: string;
}): ReactNode {
  const hasPartitions = events.some(({ partition }) => partition > 0);
  return (
    <ul className="divide-y">
      {events.map(({ partition, offset, arrival, value, unreadable, key, headers }) => {
        const text = value ?? '';
        const isCut = text.length > CHARACTERS_SHOWN;
        return (
          <li key={`${partition} ${offset}`}>
            <details className="group">
              <summary className="hover:bg-sunken/60 flex cursor-pointer flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5 text-xs -outline-offset-2">
                <ChevronRight className="text-faint size-3.5 transition group-open:rotate-90" />
                <time dateTime={arrival} className="text-muted tabular-nums">
                  {formatTime(Date.parse(arrival), timeZone)}
                </time>
                <span title="Offset" className="text-faint min-w-12 tabular-nums">
                  #{hasPartitions ? `${partition}:${offset}` : offset}
                </span>
                {value === null && <Badge>Tombstone</Badge>}
                {unreadable && <Badge tone="bad">Unreadable</Badge>}
                <code className="min-w-0 grow basis-full truncate sm:basis-0">
                  <Line text={text} search={search} />
                </code>
              </summary>
              <div className="grid gap-3 px-4 pt-1 pb-4">
                {unreadable && <p className="text-muted text-[13px]">{unreadable}</p>}
                <CodeBlock
                  label={isCut ? `The first ${CHARACTERS_SHOWN.toLocaleString('en')} characters` : 'Event'}
                  code={isCut ? text.slice(0, CHARACTERS_SHOWN) : indented(text)}
                  wrap
                />
                {(key || headers) && (
                  <CodeBlock label="Key and headers" code={JSON.stringify({ key, headers }, null, 2)} wrap />
                )}
              </div>
            </details>
          </li>
        );
      })}
    </ul>
  );
}

import { clsx } from 'clsx';
import { FileUp, Radio } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { KnownTopic } from '@/app/(shell)/start/known';
import { Answer } from '@/app/(shell)/start/parts';
import type { Source } from '@/app/(shell)/start/use-examination';
import { Button, buttonClass } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { TextArea } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { Segmented } from '@/app/_ui/segmented';
import { counted } from '@/lib/counted';

const WAYS = { file: 'A file', paste: 'Paste', topic: 'A topic' };
const EXAMPLE = `{"at": "2024-05-17 09:30", "product": "Coffee", "amount": 4.5}
{"at": "2024-05-17 09:41", "product": "Tea", "amount": 3}`;

interface SourceChoiceProps {
  isShown: boolean;
  topics: KnownTopic[];
  failure?: string;
  onChoose(source: Source): void;
}

export function SourceChoice({ isShown, topics, failure, onChoose }: SourceChoiceProps): ReactNode {
  const [way, setWay] = useState<keyof typeof WAYS>('file');
  const [text, setText] = useState('');
  const filled = topics.filter(({ events }) => events > 0);

  function paste(): void {
    // The JSON reader takes objects in a row too, so it serves for JSON Lines.
    const options = { format: /^\s*[[{]/.test(text) ? ('json' as const) : ('csv' as const) };
    onChoose({ name: 'Pasted events', file: new Blob([text]), options });
  }

  if (!isShown) return null;
  return (
    <div className="grid grid-cols-1 gap-4">
      <Segmented label="Where the data is" choices={WAYS} value={way} onChange={setWay} />
      {failure && <Notice tone="bad">{failure}</Notice>}
      {way === 'file' && <DropZone onFile={(file) => onChoose({ name: file.name, file, options: {} })} />}
      {way === 'paste' && (
        <form action={paste} className="grid grid-cols-1 justify-items-end gap-3">
          <TextArea
            aria-label="Events"
            placeholder={`JSON, CSV, or cells copied from a spreadsheet with their headings.\n\n${EXAMPLE}`}
            spellCheck={false}
            value={text}
            onChange={({ target }) => setText(target.value)}
            className="h-72 font-mono text-xs/5! whitespace-pre"
          />
          <Button disabled={text.trim() === ''}>Read these events</Button>
        </form>
      )}
      {way === 'topic' && filled.length === 0 && (
        <Card>
          <EmptyState icon={Radio} title="No topic has events yet">
            A topic appears here once a source or a script has sent it some.
          </EmptyState>
        </Card>
      )}
      {way === 'topic' && (
        <div className="grid grid-cols-1 gap-2 sm:grid-cols-2 lg:grid-cols-3">
          {filled.map(({ name, events, apps }) => (
            <Answer
              key={name}
              label={name}
              detail={`${counted(events, 'event')} · ${apps.length > 0 ? `read by ${apps.join(', ')}` : 'no app reads it'}`}
              onClick={() => onChoose({ name, topic: name })}
            />
          ))}
        </div>
      )}
    </div>
  );
}

function DropZone({ onFile }: { onFile(file: File): void }): ReactNode {
  const [isOver, setOver] = useState(false);
  const [isSeveral, setSeveral] = useState(false);

  // Anywhere on the page, since a near miss would make the browser leave it for the file.
  useEffect(() => {
    const stop = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(type, (event) => (event.preventDefault(), setOver(type === 'dragover'), handle(event)), stop);
    on('dragover', () => {});
    on('dragleave', () => {});
    on('drop', ({ dataTransfer }) => {
      const files = [...(dataTransfer?.files ?? [])];
      setSeveral(files.length > 1);
      if (files.length === 1) onFile(files[0]);
    });
    return () => stop.abort();
  }, [onFile]);

  return (
    <label
      className={clsx(
        'has-focus-visible:outline-accent flex cursor-pointer flex-col items-center rounded-2xl border-2 border-dashed px-6 py-16 text-center outline-offset-2 transition has-focus-visible:outline-2 sm:py-24',
        isOver ? 'border-accent bg-accent-soft' : 'border-line-strong bg-surface hover:border-accent/60',
      )}
    >
      <input
        type="file"
        aria-label="Choose a file"
        className="sr-only"
        onChange={({ target: { files } }) => files?.[0] && onFile(files[0])}
      />
      <span
        className={clsx(
          'bg-accent-soft text-accent-ink mb-5 grid size-14 place-items-center rounded-2xl transition',
          isOver && 'scale-110',
        )}
      >
        <FileUp className="size-6" />
      </span>
      <span className="text-lg font-semibold tracking-tight">Drop a file here</span>
      <span className="text-muted mt-1 mb-6">
        {isSeveral
          ? 'One file at a time, please. You can add the others afterwards.'
          : 'CSV, Excel, JSON or JSON Lines, gzipped or not'}
      </span>
      <span className={buttonClass({})}>Choose a file</span>
    </label>
  );
}

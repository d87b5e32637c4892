'use client';

import { clsx } from 'clsx';
import { ChevronRight, ListChecks, Sparkles } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useId, useState } from 'react';
import { Details } from '@/app/_writing/details';
import { MarkedFigure } from '@/app/_writing/marked-figure';
import { RULES, type Writing } from '@/lib/ai/writing';

interface WrittenTextProps {
  text: string;
  /** The model's name, or `rules`. */
  by: string;
  /** Adds the facts and the details. */
  writing?: Writing;
  offerModel?: boolean;
  /** For the text itself. */
  className?: string;
}

function withFigures(text: string, writing?: Writing): ReactNode {
  // A transformer may have changed the text since it was written.
  if (writing?.text !== text) return text;
  const { marks, facts, timeZone } = writing;
  return [
    ...marks.flatMap(({ start, end, fact }, index) => [
      text.slice(marks[index - 1]?.end ?? 0, start),
      <MarkedFigure key={start} fact={facts[fact]} timeZone={timeZone}>
        {text.slice(start, end)}
      </MarkedFigure>,
    ]),
    text.slice(marks.at(-1)?.end ?? 0),
  ];
}

/** Whatever a model wrote is shown as plain text. Only the product's own facts make links. */
export function WrittenText({ text, by, writing, offerModel, className }: WrittenTextProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const detailsId = useId();
  const Icon = by === RULES ? ListChecks : Sparkles;
  return (
    <div className="min-w-0">
      <p className={clsx('leading-relaxed wrap-anywhere whitespace-pre-line', className)}>
        {withFigures(text, writing)}
      </p>
      <div className="text-faint mt-1 flex flex-wrap items-center gap-x-3 text-xs">
        <span className="inline-flex min-w-0 items-center gap-1 py-1 wrap-anywhere">
          <Icon className="size-3 shrink-0" aria-hidden />
          Written by {by}
        </span>
        {writing && (
          <button
            type="button"
            aria-expanded={isOpen}
            aria-controls={detailsId}
            onClick={() => setOpen(!isOpen)}
            className="hover:text-ink inline-flex cursor-pointer items-center gap-0.5 rounded py-1"
          >
            {by === RULES && (writing.model ?? writing.reason) ? 'Why?' : 'Details'}
            <ChevronRight className={clsx('size-3 transition-transform', isOpen && 'rotate-90')} aria-hidden />
          </button>
        )}
        {offerModel && by === RULES && (
          <Link href="/settings/ai" className="text-accent-ink rounded py-1 hover:underline">
            Connect a model
          </Link>
        )}
      </div>
      <div id={detailsId}>{isOpen && writing && <Details writing={writing} />}</div>
    </div>
  );
}

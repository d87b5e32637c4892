import { clsx } from 'clsx';
import {
  Database,
  FileOutput,
  Funnel,
  KeyRound,
  type LucideIcon,
  MessageSquare,
  Radio,
  Send,
  Sigma,
  Webhook,
} from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Flow, FlowNode } from '@/app/(shell)/apps/_flow/model';
import { TONES, type Tone } from '@/app/_ui/badge';

const ICONS: Record<string, LucideIcon> = {
  topic: Radio,
  ingress: Funnel,
  context: KeyRound,
  operation: Sigma,
  egress: Send,
  dataset: Database,
  files: FileOutput,
  webhook: Webhook,
  message: MessageSquare,
};

export interface FlowNote {
  text: string;
  tone?: Tone;
}

/** Steps are named by their `path`. */
interface FlowDiagramProps {
  flow: Flow;
  /** On the arrow into each step. About ten characters fit on a line, and two lines. */
  labels?: Record<string, ReactNode>;
  notes?: Record<string, FlowNote[] | undefined>;
  selected?: string;
  /** Makes the steps buttons. */
  onSelect?(node: FlowNode): void;
  /** Makes them links, for a server's page. */
  hrefOf?(node: FlowNode): string | undefined;
}

/** Nested lists that CSS alone lays out: from left to right where there is room, and else as an indented tree. */
export function FlowDiagram(props: FlowDiagramProps): ReactNode {
  const { topics, ingress } = props.flow;
  return (
    <div role="group" aria-label="Flow" className="flow">
      <div className="flow-row">
        <ul className="flow-topics">
          {topics.map((topic) => (
            <li key={topic.path}>
              <Step {...props} node={topic} />
            </li>
          ))}
        </ul>
        <Branches {...props} nodes={[ingress]} />
      </div>
    </div>
  );
}

function Branches({ nodes, ...props }: FlowDiagramProps & { nodes: FlowNode[] }): ReactNode {
  // The ingress's own egresses line up with the others, in the last column.
  const reachesFar = nodes.some(({ type }) => type === 'context');
  return (
    <ul className="flow-branches">
      {nodes.map((node) => (
        <li key={node.path} className="flow-row" data-far={(reachesFar && node.type === 'egress') || undefined}>
          <div className="flow-arrow">
            {props.labels?.[node.path] !== undefined && <span>{props.labels[node.path]}</span>}
          </div>
          <Step {...props} node={node} />
          {node.next.length > 0 && <Branches {...props} nodes={node.next} />}
        </li>
      ))}
    </ul>
  );
}

function Step({ node, notes, selected, onSelect, hrefOf }: FlowDiagramProps & { node: FlowNode }): ReactNode {
  const { type, target, path, title, detail } = node;
  const Icon = ICONS[target ?? type] ?? ICONS[type];
  const own = notes?.[path] ?? [];
  const href = hrefOf?.(node);
  const isChosen = selected === path;
  const look = {
    'data-step': path,
    'aria-current': isChosen || undefined,
    className: clsx(
      'flow-step bg-surface shadow-card relative block rounded-xl border text-left transition',
      isChosen
        ? 'border-accent ring-accent/25 ring-3'
        : own.some(({ tone }) => tone === 'bad')
          ? 'border-bad'
          : 'border-line-strong',
      (onSelect ?? href) && !isChosen && 'hover:border-accent',
    ),
  };
  const content = (
    <>
      <span className="flex h-12.5 items-center gap-2.5 px-2.5" title={`${title}: ${detail}`}>
        <span
          className={clsx(
            'grid size-7.5 shrink-0 place-items-center rounded-lg',
            TONES[type === 'topic' || type === 'egress' ? 'neutral' : 'accent'],
          )}
        >
          <Icon className="size-4" />
        </span>
        <span className="min-w-0">
          {(type === 'context' || type === 'operation') && <span className="sr-only">{type} </span>}
          <span className="block truncate text-[13px]/4.5 font-semibold">{title}</span>{' '}
          <span className="text-faint block truncate text-xs">{detail}</span>
        </span>
      </span>
      {own.length > 0 && (
        // Where steps are edited, a note must not push the form about as one types.
        <span
          className={clsx(
            'flex gap-1',
            onSelect ? 'absolute -top-2.5 right-2 whitespace-nowrap' : 'flex-wrap px-2.5 pb-2',
          )}
        >
          {own.map(({ text, tone = 'neutral' }) => (
            <span
              key={text}
              className={clsx('rounded-md px-1.5 py-px text-xs wrap-anywhere tabular-nums', TONES[tone])}
            >
              {' '}
              {text}
            </span>
          ))}
        </span>
      )}
    </>
  );
  if (onSelect)
    return (
      <button type="button" {...look} onClick={() => onSelect(node)}>
        {content}
      </button>
    );
  return href ? (
    <Link {...look} href={href} scroll={false} prefetch={false}>
      {content}
    </Link>
  ) : (
    <div {...look}>{content}</div>
  );
}

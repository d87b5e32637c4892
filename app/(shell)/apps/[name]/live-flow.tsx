import type { ReactNode } from 'react';
import type { Meter } from '@/app/(shell)/apps/[name]/meters';
import type { LiveStatus } from '@/app/(shell)/apps/[name]/use-status';
import { FlowDiagram, type FlowNote } from '@/app/(shell)/apps/_flow/diagram';
import { nodesOf, type Flow, type FlowNode } from '@/app/(shell)/apps/_flow/model';
import type { Tone } from '@/app/_ui/badge';
import { formatNumber } from '@/lib/dashboards/format';
import type { AppStatus } from '@/lib/link';

const DROP_WORDS: Record<string, string> = {
  selector: 'filtered',
  'null key': 'with no key',
  'empty list': 'with an empty list',
  history: 'history, not sent',
  tombstone: 'tombstones',
};

function countInto(node: FlowNode, { label, operation, context }: Meter, status: AppStatus): number {
  if (node.type === 'ingress') return status.received;
  if (node.type === 'context') return status.events;
  if (node.type === 'egress') return status.sent[label] ?? 0;
  return Math.max(0, (status.operations[operation!]?.events ?? 0) - (status.drops[`${context}: null key`] ?? 0));
}

function notesOf(node: FlowNode, { label, operation, target, sends }: Meter, status: AppStatus): FlowNote[] {
  const note = (count: number | undefined, words: string, tone?: Tone): FlowNote[] =>
    count ? [{ text: `${count.toLocaleString('en')} ${words}`, tone }] : [];
  const counts = status.operations.at(operation ?? Infinity);
  const outside = status.outside.find((each) => sends === 'outside' && each.target === target);
  return [
    ...(node.type === 'ingress'
      ? [
          ...note(status.filtered, 'filtered'),
          ...note(status.duplicate, 'duplicate'),
          ...note(status.rejected, 'rejected', 'bad'),
        ]
      : []),
    ...note(counts?.open, counts?.hasStays ? 'in a stage' : 'open', 'accent'),
    ...note(outside?.sent, 'sent', 'good'),
    ...note(outside?.waiting, 'waiting', outside?.error ? 'warn' : undefined),
    ...note(outside?.refused, 'refused', 'bad'),
    ...Object.entries(status.drops).flatMap(([name, count]) => {
      const what = name.startsWith(`${label}: `) ? name.slice(label.length + 2) : undefined;
      return what === undefined ? [] : note(count, DROP_WORDS[what] ?? what, what === 'failed' ? 'bad' : undefined);
    }),
  ];
}

interface LiveFlowProps {
  flow: Flow;
  meters: Record<string, Meter>;
  live: LiveStatus;
}

/** Where every event went. A topic or a dataset leads to what is in it, and any other step to its settings. */
export function LiveFlow({ flow, meters, live: { status, rateOf } }: LiveFlowProps): ReactNode {
  const labels: Record<string, ReactNode> = {};
  const notes: Record<string, FlowNote[]> = {};
  for (const node of nodesOf(flow).filter(({ path }) => path in meters)) {
    const count = (of: AppStatus): number => countInto(node, meters[node.path], of);
    const rate = rateOf(count);
    labels[node.path] = (
      <>
        <data value={count(status)} title={count(status).toLocaleString('en')}>
          {count(status) < 1e6 ? count(status).toLocaleString('en') : formatNumber(count(status))}
        </data>
        {rate > 0 && (
          <span className="text-good">{formatNumber(rate < 10 ? Number(rate.toFixed(1)) : Math.round(rate))}/s</span>
        )}
      </>
    );
    notes[node.path] = notesOf(node, meters[node.path], status);
  }

  function hrefOf(node: FlowNode): string {
    const { sends, target } = meters[node.path] ?? {};
    if (sends === 'dataset') return `/data/datasets/${target}`;
    const topic = node.type === 'topic' ? status.topics[flow.topics.indexOf(node)] : sends === 'topic' && target;
    return topic
      ? `/data/topics/${encodeURIComponent(topic)}`
      : `/apps/${status.name}/edit?step=${encodeURIComponent(node.path)}`;
  }
  return <FlowDiagram flow={flow} labels={labels} notes={notes} hrefOf={hrefOf} />;
}

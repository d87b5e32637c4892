import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Draft } from '@/app/(shell)/_editor/use-draft';
import { addEgress, formOf, removeStep, type StepEdit } from '@/app/(shell)/apps/_edit/steps';
import type { FlowNode } from '@/app/(shell)/apps/_flow/model';
import type { FormSurroundings } from '@/app/_forms/context';
import { SchemaForm } from '@/app/_forms/schema-form';
import { asKeyed, type Keyed, pathOf, valueAt, withProperty, withValueAt } from '@/app/_forms/shape';
import { Button, IconButton } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import type { SampleField } from '@/lib/apps/sample-fields';
import { fieldText } from '@/lib/dashboards/fields';

const ABOUT = {
  app: ['App settings', 'Its name, and how it goes by time.'],
  topic: ['Topic', 'Where the events come from.'],
  ingress: ['Ingress', 'Chooses, dates and shapes each event.'],
  context: ['Context', 'Gathers the events that share a key.'],
  operation: ['Operation', 'Keeps a summary for each key.'],
  egress: ['Egress', 'Where the results go.'],
};

interface StepFormProps {
  draft: Draft;
  /** None for the app's own settings. */
  node?: FlowNode;
  surroundings: FormSurroundings;
  /** Of the samples, as they arrive. */
  fields: SampleField[];
  /** It is then brought into view, from under a long diagram. */
  wasChosen: boolean;
  onEdit(edit: StepEdit): void;
}

export function StepForm({ draft, node, surroundings, fields, wasChosen, onEdit }: StepFormProps): ReactNode {
  const { place, ...form } = formOf(draft.kit.shape, node);
  const heading = useRef<HTMLElement>(null);
  useEffect(() => {
    if (wasChosen) heading.current?.scrollIntoView({ block: 'nearest' });
  }, [wasChosen]);
  const value = asKeyed(valueAt(draft.value, place));
  const change = (next: Keyed): void => draft.setValue(withValueAt(draft.value, place, next) as Keyed);
  const type = node?.type ?? 'app';
  const [title, about] = ABOUT[type];
  const time = type === 'ingress' && value.time === undefined && fields.find((field) => field.type === 'time');

  return (
    <section aria-label={title} className="grid grid-cols-1 gap-4">
      <header ref={heading} className="flex scroll-mt-28 scroll-mb-48 items-start gap-1.5 border-b pb-4">
        <div className="mr-auto min-w-0">
          <h2 className="font-semibold">{title}</h2>
          <p className="text-muted text-[13px]">{about}</p>
        </div>
        {node && (type === 'ingress' || type === 'operation') && (
          <Button
            variant="secondary"
            size="sm"
            onClick={() =>
              onEdit(
                addEgress(
                  draft.value,
                  node,
                  surroundings.datasets.map(({ name }) => name),
                ),
              )
            }
          >
            <Plus />
            Add egress
          </Button>
        )}
        {node && typeof place.at(-1) === 'number' && (
          <IconButton icon={Trash2} label={`Remove ${type}`} onClick={() => onEdit(removeStep(draft.value, place))} />
        )}
      </header>
      {time && (
        <Notice tone="accent">
          Events are dated by their arrival, but they have a time of their own.{' '}
          <button
            className="font-medium underline underline-offset-2"
            onClick={() => change(withProperty(form.shape, value, 'time', fieldText(time.name)))}
          >
            Use {time.name}
          </button>
        </Notice>
      )}
      <SchemaForm {...surroundings} {...form} path={pathOf(place)} value={value} onChange={change} />
    </section>
  );
}

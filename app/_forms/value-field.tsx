import type { ReactNode } from 'react';
import { ListField, RecordField } from '@/app/_forms/collection-fields';
import type { ValueProps } from '@/app/_forms/context';
import { ControlFrame } from '@/app/_forms/frames';
import { ObjectField } from '@/app/_forms/object-field';
import { PICKERS } from '@/app/_forms/pickers';
import { ChoiceControl, TypedControl } from '@/app/_forms/plain-controls';
import { alternativesOf, isPlain, type Shape } from '@/app/_forms/shape';
import { UnionField } from '@/app/_forms/union-field';

/** Chooses the control for a shape. With `bare` its label is for screen readers only, as in a row of a list. */
export function ValueField(props: ValueProps & { bare?: boolean }): ReactNode {
  const { shape } = props;
  const alternatives = alternativesOf(shape);
  if (!isPlain(shape) && shape.role !== 'secret') {
    if (alternatives.length > 1) return <UnionField {...props} />;
    if (shape.type === 'array')
      return <ListField {...props} shape={{ ...shape, items: inherit(shape, shape.items) }} />;
    return shape.properties ? <ObjectField {...props} /> : <RecordField {...props} />;
  }

  const isChoice = shape.enum || shape.type === 'boolean';
  const Control = (shape.role && PICKERS[shape.role]) ?? (isChoice ? ChoiceControl : TypedControl);
  return <ControlFrame {...props}>{(wiring) => <Control {...props} wiring={wiring} />}</ControlFrame>;
}

/** The role of a list is that of its items. */
function inherit({ role, types }: Shape, inner: Shape | undefined): Shape {
  return { role, types, ...inner };
}

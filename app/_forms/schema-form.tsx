'use client';

import type { ReactNode } from 'react';
import { FormContext, type FormSurroundings } from '@/app/_forms/context';
import { Errors } from '@/app/_forms/frames';
import { Properties } from '@/app/_forms/object-field';
import type { Keyed, Shape } from '@/app/_forms/shape';

interface SchemaFormProps extends FormSurroundings {
  /** An object's, from `shapeOf`. */
  shape: Shape;
  value: Keyed;
  onChange(value: Keyed): void;
  /** Where the value lies in its definition, if it is only a part. Issues are matched by this. */
  path?: string;
  /** Keys that the page edits in another way. */
  omit?: string[];
  /** Optional keys to show at once. Others wait under "More options" unless they have a value. */
  featured?: string[];
}

/** The form for any definition, or a part of one. It changes only the keys that are edited, and adds no defaults. */
export function SchemaForm(props: SchemaFormProps): ReactNode {
  const { shape, value, onChange, path = '', omit, featured, ...surroundings } = props;
  return (
    <FormContext value={surroundings}>
      <div className="grid grid-cols-1 gap-4">
        <Errors issues={props.issues.filter((issue) => (issue.path ?? '') === path)} />
        <Properties {...{ shape, value, onChange, path, omit, featured }} />
      </div>
    </FormContext>
  );
}

import { createContext, useContext } from 'react';
import type { Shape } from '@/app/_forms/shape';
import type { DatasetInfo } from '@/lib/link';
import type { Issue } from '@/lib/problem';

/** What pickers offer of a dataset. */
export interface DatasetChoices extends Pick<DatasetInfo, 'name' | 'fields'> {
  /** Its named measures. */
  measures: { name: string; label: string }[];
}

export interface FormSurroundings {
  issues: Issue[];
  datasets: DatasetChoices[];
  /** The one that the nearest enclosing `dataset` property names. */
  dataset?: string;
}

export const FormContext = createContext<FormSurroundings>({ issues: [], datasets: [] });

export function useDataset(): DatasetChoices | undefined {
  const { datasets, dataset } = useContext(FormContext);
  return datasets.find(({ name }) => name === dataset);
}

/** One value in a form. Undefined means that its key is left out. */
export interface ValueProps {
  shape: Shape;
  value: unknown;
  onChange(value: unknown): void;
  /** Where it is in the definition, as issues name it. */
  path: string;
  label: string;
  required?: boolean;
  /** It explains itself, so its hint is only a tooltip. */
  quiet?: boolean;
}

/** What ties a control to its label, hint and errors. */
export interface Wiring {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

export interface ControlProps extends ValueProps {
  wiring: Wiring;
}

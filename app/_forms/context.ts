import { createContext, useContext } from 'react';
import type { Shape } from '@/app/_forms/shape';
import { isBookkeeping } from '@/lib/dashboards/fields';
import type { DatasetInfo } from '@/lib/link';
import type { Issue } from '@/lib/problem';

/** What pickers offer of a dataset. */
export interface DatasetChoices extends Pick<DatasetInfo, 'name' | 'fields'> {
  /** Its named measures. */
  measures: { name: string; label: string }[];
}

export interface FormIssue extends Issue {
  /** Likely to be a mistake, but no bar to saving. */
  isWarning?: boolean;
}

/** What an expression may use in one place. */
export interface Vocabulary {
  /** `note` is shown beside the name, and `values` are offered after `name = '`. */
  fields: { name: string; note?: string; values?: string[] }[];
  aggregates?: boolean;
}

export interface Secrets {
  /** The names in the store. */
  stored: string[];
  /** Values that are not stored yet, by the name that each will have. */
  typed: ReadonlyMap<string, string>;
  /** Keeps a typed value under its name, or under a new one, and gives that. */
  hold(name: string | undefined, path: string, value: string): string;
}

export interface DefinitionChoice {
  kind: string;
  name: string;
  type?: string;
}

/** The things that a definition may name. */
export interface Choices {
  datasets: DatasetChoices[];
  topics?: string[];
  definitions?: DefinitionChoice[];
}

export interface FormSurroundings extends Choices {
  issues: FormIssue[];
  /** Only for those who may store one. */
  secrets?: Secrets;
  /** Default: the fields of the dataset. */
  vocabularyAt?(path: string): Vocabulary;
  /** The one that the nearest enclosing `dataset` property names. */
  dataset?: string;
}

export const FormContext = createContext<FormSurroundings>({ issues: [], datasets: [] });

export function useDataset(): DatasetChoices | undefined {
  const { datasets, dataset } = useContext(FormContext);
  return datasets.find(({ name }) => name === dataset);
}

export function useVocabulary(path: string): Vocabulary {
  const fields = (useDataset()?.fields ?? [])
    .filter(({ name }) => name === '_time' || !isBookkeeping(name))
    .toSorted((a, b) => Number(a.name.startsWith('_')) - Number(b.name.startsWith('_')))
    .map(({ name, types }) => ({ name, note: types.join(', ') }));
  return useContext(FormContext).vocabularyAt?.(path) ?? { fields };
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

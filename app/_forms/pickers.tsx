import { type ComponentType, type ReactNode, useContext } from 'react';
import { ConditionPicker } from '@/app/_forms/condition-picker';
import { type ControlProps, FormContext, useDataset } from '@/app/_forms/context';
import { MeasurePicker } from '@/app/_forms/measure-picker';
import type { Role } from '@/app/_forms/shape';
import { Combobox } from '@/app/_ui/combobox';
import { Select, TextArea } from '@/app/_ui/input';
import { zoneSuggestions } from '@/app/_ui/zones';
import { fieldText, isBookkeeping } from '@/lib/dashboards/fields';

export const PICKERS: Record<Role, ComponentType<ControlProps>> = {
  dataset: DatasetPicker,
  field: FieldPicker,
  measure: MeasurePicker,
  condition: ConditionPicker,
  markdown: MarkdownBox,
  timeZone: ZonePicker,
};

function DatasetPicker({ value, onChange, required, wiring }: ControlProps): ReactNode {
  const { datasets, dataset } = useContext(FormContext);
  const chosen = String(value ?? '');
  const names = new Set([...datasets.map(({ name }) => name), ...(chosen ? [chosen] : [])]);
  const unset = required ? 'Choose…' : dataset && !chosen ? `Default (${dataset})` : 'Default';
  return (
    <Select {...wiring} value={chosen} onChange={({ target }) => onChange(target.value || undefined)}>
      {(!required || !chosen) && <option value="">{unset}</option>}
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}

/** Free text too, since a field may be yet to arrive, or be a grouping such as HOUR(_time). */
function FieldPicker({ value, onChange, label, required, wiring }: ControlProps): ReactNode {
  const suggestions = (useDataset()?.fields ?? [])
    .filter(({ name }) => name === '_time' || !isBookkeeping(name))
    .toSorted((a, b) => Number(a.name.startsWith('_')) - Number(b.name.startsWith('_')))
    .map(({ name, types }) => ({ value: fieldText(name), label: name, note: types.join(', ') }));
  return (
    <Combobox
      {...wiring}
      label={label}
      placeholder={required ? 'Choose a field' : undefined}
      value={String(value ?? '')}
      suggestions={suggestions}
      onChange={(text) => onChange(text || undefined)}
    />
  );
}

function MarkdownBox({ value, onChange, wiring }: ControlProps): ReactNode {
  return (
    <TextArea
      {...wiring}
      className="min-h-40!"
      value={String(value ?? '')}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}

function ZonePicker({ value, onChange, label, wiring }: ControlProps): ReactNode {
  return (
    <Combobox
      {...wiring}
      label={label}
      placeholder="Default"
      value={String(value ?? '')}
      suggestions={zoneSuggestions()}
      onChange={(text) => onChange(text || undefined)}
    />
  );
}

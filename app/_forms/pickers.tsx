import { type ComponentType, type ReactNode, useContext } from 'react';
import { ConditionPicker } from '@/app/_forms/condition-picker';
import { type ControlProps, FormContext, useVocabulary } from '@/app/_forms/context';
import { ExpressionBox } from '@/app/_forms/expression-box';
import { MeasurePicker } from '@/app/_forms/measure-picker';
import { TypedControl } from '@/app/_forms/plain-controls';
import { SecretControl } from '@/app/_forms/secret-control';
import type { Role } from '@/app/_forms/shape';
import { Combobox } from '@/app/_ui/combobox';
import { Select, TextArea } from '@/app/_ui/input';
import { zoneSuggestions } from '@/app/_ui/zones';
import { fieldText } from '@/lib/dashboards/fields';

export const PICKERS: Record<Role, ComponentType<ControlProps>> = {
  dataset: DatasetPicker,
  field: FieldPicker,
  measure: MeasurePicker,
  condition: ConditionPicker,
  markdown: LongText,
  multiline: LongText,
  topic: TopicPicker,
  connection: DefinitionPicker,
  dashboard: DefinitionPicker,
  forecast: DefinitionPicker,
  briefing: DefinitionPicker,
  expression: ExpressionBox,
  template: ExpressionBox,
  secret: SecretControl,
  timeZone: ZonePicker,
};

function DatasetPicker(props: ControlProps): ReactNode {
  const { shape, value, onChange, required, wiring } = props;
  const { datasets, dataset } = useContext(FormContext);
  if (shape.writes) return <TypedControl {...props} />;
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

/** Free text too, since a topic is made on first use. */
function TopicPicker({ value, onChange, label, wiring }: ControlProps): ReactNode {
  const { topics = [] } = useContext(FormContext);
  return (
    <Combobox
      {...wiring}
      label={label}
      placeholder="Choose a topic, or name a new one"
      value={String(value ?? '')}
      suggestions={topics.map((name) => ({ value: name }))}
      onChange={(text) => onChange(text || undefined)}
    />
  );
}

/** A definition of the kind that the role names, and of a type that suits. */
function DefinitionPicker({ shape: { role, types }, value, onChange, required, wiring }: ControlProps): ReactNode {
  const { definitions = [] } = useContext(FormContext);
  const chosen = String(value ?? '');
  const suiting = definitions.filter(
    ({ kind, type = '' }) => kind === role && (!types?.length || types.includes(type)),
  );
  const names = new Set([...suiting.map(({ name }) => name), ...(chosen ? [chosen] : [])]);
  const lacking = `No ${role}${types?.length ? ` of type ${types.join(' or ')}` : ''} yet`;
  return (
    <Select {...wiring} value={chosen} onChange={({ target }) => onChange(target.value || undefined)}>
      {(!required || !chosen) && <option value="">{names.size === 0 ? lacking : required ? 'Choose…' : 'None'}</option>}
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}

/** Free text too, since a field may be yet to arrive, or be a grouping such as HOUR(_time). */
function FieldPicker({ value, onChange, path, label, required, wiring }: ControlProps): ReactNode {
  const suggestions = useVocabulary(path).fields.map(({ name, note }) => ({
    value: fieldText(name),
    label: name,
    note,
  }));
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

function LongText({ shape, value, onChange, wiring }: ControlProps): ReactNode {
  return (
    <TextArea
      {...wiring}
      className={shape.role === 'markdown' ? 'min-h-40!' : 'min-h-20! font-mono text-[13px]!'}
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

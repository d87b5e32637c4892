import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ControlProps, useDataset } from '@/app/_forms/context';
import { FormulaBox } from '@/app/_forms/formula-box';
import { OPERATORS, readRules, type Rule, takesValue, writeRules } from '@/app/_forms/formulas';
import { Inset } from '@/app/_forms/frames';
import { useAnswer } from '@/app/_forms/use-answer';
import { Button, IconButton } from '@/app/_ui/button';
import { Combobox } from '@/app/_ui/combobox';
import { Select } from '@/app/_ui/input';
import { decodeValue } from '@/lib/dashboards/exploration';
import { isBookkeeping } from '@/lib/dashboards/fields';
import { valuesQuery } from '@/lib/dashboards/values';

/** Rows of field, operator and value that must all hold, or a formula for all else. */
export function ConditionPicker(props: ControlProps): ReactNode {
  const { value, onChange, label, wiring } = props;
  const fields = (useDataset()?.fields ?? []).map(({ name }) => name).filter((name) => !isBookkeeping(name));
  const [writing, setWriting] = useState(false);
  const rules = readRules(String(value ?? ''));
  const change = (next: Rule[]): void => onChange(writeRules(next) || undefined);

  if (writing || !rules || fields.length === 0) {
    return (
      <div className="grid grid-cols-1 justify-items-start gap-1">
        <div className="w-full" onFocus={() => setWriting(true)}>
          <FormulaBox {...props} />
        </div>
        {rules && fields.length > 0 && (
          <Button type="button" variant="ghost" size="sm" onClick={() => setWriting(false)}>
            Pick from lists
          </Button>
        )}
      </div>
    );
  }

  return (
    <div role="group" aria-label={label} className="grid grid-cols-1 gap-1.5">
      {rules.map((rule, index) => (
        <RuleRow
          key={index}
          rule={rule}
          label={`Condition ${index + 1}`}
          fields={fields}
          onChange={(next) => change(next ? rules.with(index, next) : rules.toSpliced(index, 1))}
        />
      ))}
      <div className="flex gap-1">
        <Button
          type="button"
          variant="secondary"
          size="sm"
          aria-describedby={wiring['aria-describedby']}
          onClick={() => change([...rules, { field: fields[0], operator: '=', value: '' }])}
        >
          <Plus />
          Add a condition
        </Button>
        <Button type="button" variant="ghost" size="sm" onClick={() => setWriting(true)}>
          Write a formula
        </Button>
      </div>
    </div>
  );
}

interface RuleRowProps {
  rule: Rule;
  label: string;
  fields: string[];
  onChange(rule: Rule | undefined): void;
}

function RuleRow({ rule, label, fields, onChange }: RuleRowProps): ReactNode {
  const dataset = useDataset();
  const { field, operator, value } = rule;
  const common = useAnswer(dataset && valuesQuery(dataset.name, field))?.rows.flatMap((row) => row[field] ?? []);
  const holdsText = dataset?.fields.find(({ name }) => name === field)?.types.includes('text');

  function type(text: string): void {
    const decoded = holdsText ? text : decodeValue(text);
    onChange({ ...rule, value: typeof decoded === 'number' || typeof decoded === 'boolean' ? decoded : text });
  }

  return (
    <Inset className="grid-cols-[minmax(0,2fr)_minmax(0,3fr)_auto]! items-center gap-1.5! p-2!">
      <Select
        aria-label={`${label}: field`}
        className="col-span-2"
        value={field}
        onChange={({ target }) => onChange({ ...rule, field: target.value, value: '' })}
      >
        {[...new Set([...fields, field])].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <IconButton icon={X} label={`Remove ${label.toLowerCase()}`} onClick={() => onChange(undefined)} />
      <Select
        aria-label={`${label}: test`}
        value={operator}
        onChange={({ target }) => onChange({ ...rule, operator: target.value as Rule['operator'] })}
      >
        {Object.entries(OPERATORS).map(([sign, words]) => (
          <option key={sign} value={sign}>
            {words}
          </option>
        ))}
      </Select>
      {takesValue(rule) && (
        <div className="col-span-2">
          <Combobox
            label={`${label}: value`}
            value={String(value)}
            suggestions={[...new Set(common?.map(String))].map((text) => ({ value: text }))}
            onChange={type}
          />
        </div>
      )}
    </Inset>
  );
}

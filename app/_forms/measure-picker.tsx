import { type ReactNode, useState } from 'react';
import { type ControlProps, useDataset } from '@/app/_forms/context';
import { FormulaBox } from '@/app/_forms/formula-box';
import { AGGREGATES, readMeasure, type SimpleMeasure, writeMeasure } from '@/app/_forms/formulas';
import { Select } from '@/app/_ui/input';
import { fieldText, isBookkeeping } from '@/lib/dashboards/fields';

const [NAMED, FORMULA] = ['named:', 'formula'];

/** A named measure, an aggregate of a field, or a formula for all else. */
export function MeasurePicker(props: ControlProps): ReactNode {
  const { shape, onChange, label, wiring } = props;
  const [value, required] = [props.value ?? shape.default, props.required || shape.default !== undefined];
  const { fields = [], measures = [] } = useDataset() ?? {};
  const [writing, setWriting] = useState(false);
  const text = String(value ?? '');
  const simple = readMeasure(text);
  const known = measures.some(({ name }) => fieldText(name) === text) ? NAMED + text : simple?.aggregate;
  const chosen = writing ? FORMULA : (known ?? (text && FORMULA));

  function fieldsFor(aggregate: string): string[] {
    const takesAny = aggregate === 'COUNT_DISTINCT' || aggregate === 'LAST';
    // A field that also holds text is a code, so it is offered last.
    return fields
      .filter(({ name, types }) => !isBookkeeping(name) && (takesAny || types.includes('number')))
      .toSorted((a, b) => (takesAny ? 0 : a.types.length - b.types.length))
      .map(({ name }) => name);
  }

  function choose(choice: string): void {
    setWriting(choice === FORMULA);
    if (choice === FORMULA) return;
    if (choice === '' || choice.startsWith(NAMED)) return onChange(choice.slice(NAMED.length) || undefined);
    const offered = fieldsFor(choice);
    const field = offered.find((name) => name === simple?.field) ?? offered[0];
    onChange(writeMeasure({ aggregate: choice as SimpleMeasure['aggregate'], field }));
  }

  return (
    <div className="grid grid-cols-1 gap-1.5">
      <div className="grid auto-cols-fr grid-flow-col gap-1.5">
        <Select {...wiring} value={chosen} onChange={({ target }) => choose(target.value)}>
          {(!required || chosen === '') && <option value="">{required ? 'Choose…' : 'None'}</option>}
          {measures.length > 0 && (
            <optgroup label="Named measures">
              {measures.map(({ name, label }) => (
                <option key={name} value={NAMED + fieldText(name)}>
                  {label}
                </option>
              ))}
            </optgroup>
          )}
          {Object.entries(AGGREGATES).map(([aggregate, words]) => (
            <option key={aggregate} value={aggregate} disabled={aggregate !== 'COUNT' && !fieldsFor(aggregate).length}>
              {words}
            </option>
          ))}
          <option value={FORMULA}>A formula</option>
        </Select>
        {simple?.field !== undefined && chosen !== FORMULA && (
          <Select
            aria-label={`${label}: field`}
            value={simple.field}
            onChange={({ target }) => onChange(writeMeasure({ ...simple, field: target.value }))}
          >
            {[...new Set([...fieldsFor(simple.aggregate), simple.field])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
      </div>
      {chosen === FORMULA && (
        // Or a formula would turn into drop-downs as soon as its first part was typed.
        <div onFocus={() => setWriting(true)}>
          <FormulaBox {...props} wiring={{ ...wiring, id: `${wiring.id}-formula` }} />
        </div>
      )}
    </div>
  );
}

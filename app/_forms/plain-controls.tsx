import { type ReactNode, useState } from 'react';
import type { ControlProps } from '@/app/_forms/context';
import { alternativesOf, type Shape, wordsOf } from '@/app/_forms/shape';
import { Input, Select } from '@/app/_ui/input';

export function nameOfChoice(shape: Shape, choice: unknown): string {
  if (typeof choice === 'boolean') return choice ? 'Yes' : 'No';
  return shape.labels?.[String(choice)] ?? wordsOf(String(choice));
}

/** An enum, or yes and no. Choosing the default leaves the key out. */
export function ChoiceControl({ shape, value, onChange, required, wiring }: ControlProps): ReactNode {
  const choices = shape.enum ?? [true, false];
  const chosen = choices.indexOf(value ?? shape.default);
  return (
    <Select
      {...wiring}
      value={chosen}
      onChange={({ target }) => {
        const choice = choices[Number(target.value)];
        onChange(choice === shape.default ? undefined : choice);
      }}
    >
      {(chosen < 0 || (!required && shape.default === undefined)) && (
        <option value={-1}>{required ? 'Choose…' : 'Default'}</option>
      )}
      {choices.map((choice, index) => (
        <option key={index} value={index}>
          {nameOfChoice(shape, choice)}
        </option>
      ))}
    </Select>
  );
}

/** Text, a number, or either. What is not a number where one is needed is passed on, for the check to explain. */
export function TypedControl({ shape, value, onChange, wiring }: ControlProps): ReactNode {
  const types = alternativesOf(shape).map(({ type }) => type);
  const takesNumber = types.includes('number') || types.includes('integer');

  function read(text: string): unknown {
    if (text === '') return undefined;
    const spellsNumber = types.includes('string') ? String(Number(text)) === text : text.trim() !== '';
    return takesNumber && spellsNumber && Number.isFinite(Number(text)) ? Number(text) : text;
  }

  // "1." on the way to "1.5" is the number 1, and must not be written back as that.
  const [typed, setTyped] = useState('');
  return (
    <Input
      {...wiring}
      autoComplete="off"
      inputMode={types.includes('string') ? undefined : 'decimal'}
      placeholder={shape.default === undefined ? undefined : String(shape.default)}
      value={read(typed) === value ? typed : String(value ?? '')}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(read(target.value));
      }}
    />
  );
}

import type { ReactNode } from 'react';
import type { ValueProps } from '@/app/_forms/context';
import { GroupFrame, Inset } from '@/app/_forms/frames';
import { Properties } from '@/app/_forms/object-field';
import { nameOfChoice } from '@/app/_forms/plain-controls';
import { alternativesOf, blankOf, convert, fits, isKeyed, type Shape, tagsOf } from '@/app/_forms/shape';
import { ValueField } from '@/app/_forms/value-field';
import { Select } from '@/app/_ui/input';
import { capitalised, phraseOf } from '@/lib/dashboards/words';

/** One drop-down for all that the value may be: each word of an enum, and each other alternative. */
export function UnionField(props: ValueProps): ReactNode {
  const { shape, value, onChange, path, label, required } = props;
  const choices = alternativesOf(shape).flatMap((alternative): Shape[] =>
    alternative.enum
      ? alternative.enum.map((word) => ({ const: word, title: nameOfChoice(alternative, word) }))
      : [{ role: shape.role, ...alternative }],
  );
  const [first, second] = choices;
  if (choices.length === 2 && first.type === 'string' && second.items?.type === 'string') {
    return <OneOrSeveral {...props} one={first} several={second} />;
  }

  // What is needed and may be text starts as an empty box.
  const shown = value ?? shape.default ?? (required ? '' : undefined);
  const index = choices.findIndex((choice) => fits(choice, shown));
  const chosen = index < 0 ? undefined : choices[index];
  const hasBox = chosen && !chosen.properties && !('const' in chosen);
  return (
    <GroupFrame {...props} isOneControl={hasBox}>
      <Select
        aria-label={label}
        value={index}
        onChange={({ target }) => {
          const choice = choices[Number(target.value)] as Shape | undefined;
          onChange(choice && convert(value, choice));
        }}
      >
        {(!required || !chosen) && <option value={-1}>{required ? 'Choose…' : 'Not set'}</option>}
        {choices.map((choice, position) => (
          <option key={position} value={position}>
            {nameOf(choice)}
          </option>
        ))}
      </Select>
      {chosen?.properties && (
        <Inset key={index}>
          <Properties shape={chosen} value={isKeyed(value) ? value : {}} onChange={onChange} path={path} />
        </Inset>
      )}
      {hasBox && (
        // An emptied box stays, or there would be nowhere to type the next value.
        <ValueField
          {...props}
          bare
          shape={chosen}
          label={`${label}: value`}
          onChange={(next) => onChange(next ?? (chosen.role === 'secret' ? blankOf(chosen) : ''))}
        />
      )}
    </GroupFrame>
  );
}

/** Text or a list of texts is shown as a list, and written as text while it has one item. */
function OneOrSeveral({ one, several, ...props }: ValueProps & { one: Shape; several: Shape }): ReactNode {
  const { shape, value, onChange, required } = props;
  const list = value === undefined ? (required ? [''] : []) : [value].flat();
  return (
    <ValueField
      {...props}
      shape={{
        ...several,
        role: several.role ?? one.role,
        types: shape.types,
        minItems: Number(required),
        description: shape.description,
      }}
      value={list}
      onChange={(next) => onChange(Array.isArray(next) && next.length === 1 ? next[0] || undefined : next)}
    />
  );
}

function nameOf(shape: Shape): string {
  const { title, type, role, properties } = shape;
  if (title) return title;
  if (role === 'secret') return 'A secret';
  if (!properties)
    return (
      { string: 'Text', array: 'A list', boolean: 'Yes or no', object: 'Names and values' }[String(type)] ?? 'A number'
    );
  const tag = tagsOf(shape).at(0)?.[1];
  return tag
    ? (tag.enum ?? [tag.const]).map((word) => nameOfChoice(tag, word)).join(', ')
    : capitalised(Object.keys(properties).map(phraseOf).join(', '));
}

import { ChevronRight, Plus } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { FormContext, type ValueProps } from '@/app/_forms/context';
import { ControlFrame, Errors, GroupFrame, Inset } from '@/app/_forms/frames';
import {
  alternativesOf,
  blankOf,
  isKeyed,
  isWithin,
  type Keyed,
  labelOf,
  pathTo,
  type Shape,
  withKey,
  withProperty,
} from '@/app/_forms/shape';
import { ValueField } from '@/app/_forms/value-field';
import { Button } from '@/app/_ui/button';
import { Select } from '@/app/_ui/input';

/** Up to this many keys, hiding some saves less than it costs. */
const FEW_KEYS = 4;

const OBVIOUS = ['title', 'description', 'label', 'dataset', 'measure', 'where', 'style', 'format'];

/** Nearly everyone has to sign in, so the way to do it is not hidden. */
const holdsSecret = (shape: Shape): boolean =>
  alternativesOf(shape).some(
    ({ role, properties = {} }) => role === 'secret' || Object.values(properties).some(holdsSecret),
  );

export function ObjectField(props: ValueProps): ReactNode {
  const { shape, value, onChange, label, required } = props;
  const isShown = required || isKeyed(value);
  const toggle = (
    <Button
      type="button"
      variant={isShown ? 'ghost' : 'secondary'}
      size="sm"
      aria-label={`${isShown ? 'Remove' : 'Add'} ${label.toLowerCase()}`}
      onClick={() => onChange(isShown ? undefined : blankOf(shape))}
    >
      {!isShown && <Plus />}
      {isShown ? 'Remove' : 'Add'}
    </Button>
  );
  return (
    <GroupFrame {...props} action={!required && toggle}>
      {isShown && (
        <Inset>
          <Properties {...props} value={isKeyed(value) ? value : {}} />
        </Inset>
      )}
    </GroupFrame>
  );
}

interface PropertiesProps {
  shape: Shape;
  value: Keyed;
  onChange(value: Keyed): void;
  path: string;
  omit?: string[];
  featured?: string[];
}

export function Properties({ shape, value, onChange, path, omit = [], featured = [] }: PropertiesProps): ReactNode {
  const surroundings = useContext(FormContext);
  const { exactlyOne = [], required = [] } = shape;
  const chosen = exactlyOne.filter((key) => value[key] !== undefined);
  const isRequired = (key: string): boolean => required.includes(key) || (chosen.length === 1 && chosen[0] === key);
  const properties = Object.entries(shape.properties ?? {}).filter(
    ([key, inner]) =>
      !('const' in inner && isRequired(key)) &&
      !omit.includes(key) &&
      (!exactlyOne.includes(key) || chosen.includes(key)),
  );
  const strays = Object.keys(value).filter(
    (key) => shape.additionalProperties === false && !Object.hasOwn(shape.properties ?? {}, key),
  );
  // Fixed at first, so that a control does not jump away as it is filled in or cleared.
  const [filled] = useState(() => Object.keys(value));
  const [opened, setOpened] = useState(false);
  const isMain = ([key, inner]: [string, Shape]): boolean =>
    holdsSecret(inner) ||
    properties.length <= FEW_KEYS ||
    isRequired(key) ||
    chosen.includes(key) ||
    featured.includes(key) ||
    filled.includes(key);
  const order = [...chosen, ...featured];
  const rank = ([key]: [string, Shape]): number => (order.includes(key) ? order.indexOf(key) : order.length);
  const more = properties.filter((property) => !isMain(property));
  const hasFault = more.some(([key]) => surroundings.issues.some((issue) => isWithin(issue.path, pathTo(path, key))));
  if (hasFault && !opened) setOpened(true);

  const named = properties.find(([key, { role, writes }]) => role === 'dataset' && !writes && value[key] !== undefined);
  const dataset = named ? String(value[named[0]]) : surroundings.dataset;
  const fieldOf = ([key, inner]: [string, Shape]): ReactNode => (
    <ValueField
      key={key}
      // A key that has one possible value is there or not.
      shape={'const' in inner ? { ...inner, enum: [inner.const] } : inner}
      value={value[key]}
      onChange={(next) =>
        onChange(withProperty(shape, value, key, next ?? (isRequired(key) && chosen.includes(key) ? '' : undefined)))
      }
      path={pathTo(path, key)}
      label={labelOf(key, inner)}
      required={isRequired(key)}
      quiet={OBVIOUS.includes(key)}
    />
  );

  return (
    <FormContext value={{ ...surroundings, dataset }}>
      {strays.map((key) => (
        <div key={key} className="bg-bad-soft flex items-center justify-between gap-3 rounded-lg py-1 pr-1 pl-3">
          <Errors
            issues={[
              surroundings.issues.find((issue) => issue.path === pathTo(path, key)) ?? {
                message: `Unknown key “${key}”.`,
              },
            ]}
          />
          <Button
            type="button"
            variant="ghost"
            size="sm"
            aria-label={`Remove ${key}`}
            onClick={() => onChange(withKey(value, key, undefined))}
          >
            Remove
          </Button>
        </div>
      ))}
      {exactlyOne.length > 0 && <OneOf {...{ shape, value, onChange, path }} chosen={chosen.at(0)} />}
      {properties
        .filter(isMain)
        .toSorted((a, b) => rank(a) - rank(b))
        .map(fieldOf)}
      {more.length > 0 && (
        <Button
          type="button"
          variant="ghost"
          size="sm"
          aria-expanded={opened}
          className="group -ml-2 justify-self-start"
          onClick={() => setOpened(!opened)}
        >
          <ChevronRight className="transition group-aria-expanded:rotate-90" />
          More options
        </Button>
      )}
      {opened && more.map(fieldOf)}
    </FormContext>
  );
}

/** Chooses which of the keys that exclude each other an object has. */
function OneOf({ shape, value, onChange, path, chosen = '' }: PropertiesProps & { chosen?: string }): ReactNode {
  const { exactlyOne = [], properties = {} } = shape;
  function choose(key: string): void {
    const others = exactlyOne.reduce((rest, each) => withKey(rest, each, undefined), value);
    onChange(withProperty(shape, others, key, blankOf(properties[key])));
  }
  return (
    <ControlFrame shape={{}} value={chosen} onChange={onChange} path={pathTo(path, '?')} label="Type">
      {(wiring) => (
        <Select {...wiring} value={chosen} onChange={({ target }) => choose(target.value)}>
          {!chosen && <option value="">Choose…</option>}
          {exactlyOne.map((key) => (
            <option key={key} value={key}>
              {shape.labels?.[key] ?? labelOf(key, properties[key])}
            </option>
          ))}
        </Select>
      )}
    </ControlFrame>
  );
}

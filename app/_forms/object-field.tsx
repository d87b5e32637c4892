import { ChevronRight, Plus } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { FormContext, type ValueProps } from '@/app/_forms/context';
import { GroupFrame, Inset } from '@/app/_forms/frames';
import { blankOf, isKeyed, isWithin, type Keyed, labelOf, pathTo, type Shape, withKey } from '@/app/_forms/shape';
import { ValueField } from '@/app/_forms/value-field';
import { Button } from '@/app/_ui/button';

/** Up to this many keys, hiding some saves less than it costs. */
const FEW_KEYS = 4;

const OBVIOUS = ['title', 'description', 'label', 'dataset', 'measure', 'where', 'style', 'format'];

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
  const properties = Object.entries(shape.properties ?? {}).filter(
    ([key, inner]) => !('const' in inner) && !omit.includes(key),
  );
  // Fixed at first, so that a control does not jump away as it is filled in or cleared.
  const [filled] = useState(() => Object.keys(value));
  const [opened, setOpened] = useState(false);
  const isRequired = (key: string): boolean => shape.required?.includes(key) ?? false;
  const isMain = ([key]: [string, Shape]): boolean =>
    properties.length <= FEW_KEYS || isRequired(key) || featured.includes(key) || filled.includes(key);
  const rank = ([key]: [string, Shape]): number => (featured.includes(key) ? featured.indexOf(key) : featured.length);
  const more = properties.filter((property) => !isMain(property));
  const hasFault = more.some(([key]) => surroundings.issues.some((issue) => isWithin(issue.path, pathTo(path, key))));
  if (hasFault && !opened) setOpened(true);

  const named = properties.find(([key, { role }]) => role === 'dataset' && value[key] !== undefined);
  const dataset = named ? String(value[named[0]]) : surroundings.dataset;
  const fieldOf = ([key, inner]: [string, Shape]): ReactNode => (
    <ValueField
      key={key}
      shape={inner}
      value={value[key]}
      onChange={(next) => onChange(withKey(value, key, next))}
      path={pathTo(path, key)}
      label={labelOf(key, inner)}
      required={isRequired(key)}
      quiet={OBVIOUS.includes(key)}
    />
  );

  return (
    <FormContext value={{ ...surroundings, dataset }}>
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

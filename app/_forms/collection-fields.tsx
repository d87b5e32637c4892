import { ArrowUp, Plus, X } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { FormContext, type ValueProps } from '@/app/_forms/context';
import { Errors, GroupFrame, Inset } from '@/app/_forms/frames';
import { Properties } from '@/app/_forms/object-field';
import { blankOf, isKeyed, isPlain, pathTo } from '@/app/_forms/shape';
import { ValueField } from '@/app/_forms/value-field';
import { Button, IconButton } from '@/app/_ui/button';
import { Input } from '@/app/_ui/input';

export function ListField(props: ValueProps): ReactNode {
  const { shape, value, onChange, path, label, required } = props;
  const { items: item = {}, minItems = 0, maxItems = Infinity } = shape;
  const items: unknown[] = Array.isArray(value) ? value : [];
  const change = (next: unknown[]): void => onChange(next.length > 0 || required ? next : undefined);

  return (
    <GroupFrame
      {...props}
      action={items.length < maxItems && <AddButton to={label} onClick={() => change([...items, blankOf(item)])} />}
    >
      {items.map((inner, index) => (
        <Row
          key={index}
          shape={item}
          value={inner}
          onChange={(next) => change(items.with(index, next ?? ''))}
          path={pathTo(path, index)}
          label={items.length > 1 || !isPlain(item) ? rowLabel(label, index) : label}
          hasOthers={items.length > 1}
          onMoveUp={index > 0 ? () => change(movedUp(items, index)) : undefined}
          onRemove={!required || items.length > minItems ? () => change(items.toSpliced(index, 1)) : undefined}
        />
      ))}
    </GroupFrame>
  );
}

/** Names of the user's own, each with a value. Their order is kept, since it can matter. */
export function RecordField(props: ValueProps): ReactNode {
  const { shape, value, onChange, path, label, required } = props;
  const item = { role: shape.role, ...(typeof shape.additionalProperties === 'object' && shape.additionalProperties) };
  const entries = Object.entries(isKeyed(value) ? value : {});
  const names = entries.map(([name]) => name);
  const change = (next: typeof entries): void =>
    onChange(next.length > 0 || required ? Object.fromEntries(next) : undefined);

  return (
    <GroupFrame
      {...props}
      action={!names.includes('') && <AddButton to={label} onClick={() => change([...entries, ['', blankOf(item)]])} />}
    >
      {entries.map(([name, inner], index) => (
        <Row
          key={index}
          shape={item}
          value={inner}
          onChange={(next) => change(entries.with(index, [name, next ?? '']))}
          path={pathTo(path, name)}
          label={rowLabel(label, index)}
          hasOthers={entries.length > 1}
          onMoveUp={index > 0 ? () => change(movedUp(entries, index)) : undefined}
          onRemove={() => change(entries.toSpliced(index, 1))}
          heading={
            <NameBox
              label={`${rowLabel(label, index)}: name`}
              name={name}
              taken={names.toSpliced(index, 1)}
              onChange={(next) => change(entries.with(index, [next, inner]))}
            />
          }
        />
      ))}
    </GroupFrame>
  );
}

/** The second of "Steps" is "Step 2". */
function rowLabel(label: string, index: number): string {
  return `${label.replace(/(?<=ss)es$|(?<!s)s$/, '')} ${index + 1}`;
}

function movedUp<Item>(items: Item[], index: number): Item[] {
  return items.toSpliced(index - 1, 2, items[index], items[index - 1]);
}

function AddButton({ to, onClick }: { to: string; onClick(): void }): ReactNode {
  return (
    <Button type="button" variant="secondary" size="sm" aria-label={`Add to ${to.toLowerCase()}`} onClick={onClick}>
      <Plus />
      Add
    </Button>
  );
}

interface RowProps extends ValueProps {
  heading?: ReactNode;
  hasOthers: boolean;
  onMoveUp?(): void;
  onRemove?(): void;
}

function Row({ heading, hasOthers, onMoveUp, onRemove, ...props }: RowProps): ReactNode {
  const { shape, value, path, label } = props;
  const own = useContext(FormContext).issues.filter((issue) => issue.path === path);
  const field = <ValueField {...props} bare required />;
  const line = (content: ReactNode): ReactNode => (
    <div className="flex items-start">
      <div className="min-w-0 flex-1">{content}</div>
      {onMoveUp ? (
        <IconButton icon={ArrowUp} label={`Move up: ${label}`} className="ml-1" onClick={onMoveUp} />
      ) : (
        // Keeps the first row's columns in line with the others'.
        hasOthers && <span className="w-9" />
      )}
      {onRemove && <IconButton icon={X} label={`Remove: ${label}`} className="ml-1" onClick={onRemove} />}
    </div>
  );
  if (!heading && isPlain(shape)) return line(field);
  if (isPlain(shape))
    return line(
      <div className="grid grid-cols-1 items-start gap-1.5 sm:grid-cols-[minmax(0,2fr)_minmax(0,5fr)]">
        {heading}
        {field}
      </div>,
    );

  return (
    <div role="group" aria-label={label}>
      <Inset>
        {line(heading ?? <p className="text-muted text-xs/8 font-medium">{label}</p>)}
        {shape.properties && <Errors issues={own} />}
        {shape.properties ? <Properties {...props} value={isKeyed(value) ? value : {}} /> : field}
      </Inset>
    </div>
  );
}

interface NameBoxProps {
  label: string;
  name: string;
  taken: string[];
  onChange(name: string): void;
}

/** A name that another row has is held back, since the two would become one. */
function NameBox({ label, name, taken, onChange }: NameBoxProps): ReactNode {
  const [clash, setClash] = useState<string>();
  return (
    <div className="grid gap-1.5">
      <Input
        aria-label={label}
        aria-invalid={clash !== undefined}
        placeholder="Name"
        value={clash ?? name}
        onBlur={() => setClash(undefined)}
        onChange={({ target: { value } }) => {
          setClash(taken.includes(value) ? value : undefined);
          if (!taken.includes(value)) onChange(value);
        }}
      />
      {clash !== undefined && <Errors issues={[{ message: 'Another row has this name.' }]} />}
    </div>
  );
}

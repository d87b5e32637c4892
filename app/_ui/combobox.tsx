'use client';

import { clsx } from 'clsx';
import { useCombobox } from 'downshift';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react';
import { popoverClass } from '@/app/_ui/card';
import { Input } from '@/app/_ui/input';

export interface Suggestion {
  value: string;
  label?: string;
  /** Shown to the right, such as a field's type. */
  note?: string;
}

interface ComboboxProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'ref'> {
  label: string;
  value: string;
  suggestions: Suggestion[];
  onChange(value: string): void;
}

const SHOWN_MAX = 100;

/** Picks are taken from the events. Downshift reports one only if the mouse has not moved before the next render. */
export function onEnter(item: Suggestion | undefined, pick: (value: string) => void): (event: KeyboardEvent) => void {
  return ({ key, nativeEvent }) => item && key === 'Enter' && !nativeEvent.isComposing && pick(item.value);
}

/** Text that may be typed freely or picked from a list. */
export function Combobox({ label, value, suggestions, onChange, id, ...props }: ComboboxProps): ReactNode {
  // Only typing narrows the list: a value that is already there should not hide the others.
  const [typed, setTyped] = useState('');
  const items = suggestions
    .filter((item) => (item.label ?? item.value).toLowerCase().includes(typed.toLowerCase()))
    .slice(0, SHOWN_MAX);
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputId: id,
    inputValue: value,
    selectedItem: null,
    itemToString: (item) => item?.value ?? '',
    onIsOpenChange: ({ isOpen }) => isOpen || setTyped(''),
  });

  return (
    <div className="relative min-w-0">
      <Input
        {...getInputProps({
          ...props,
          'aria-label': label,
          'aria-labelledby': undefined,
          spellCheck: false,
          onKeyDown: onEnter(items[highlightedIndex], onChange),
          onChange: ({ currentTarget }) => {
            setTyped(currentTarget.value);
            onChange(currentTarget.value);
          },
        })}
        className="pr-7"
      />
      <ChevronDown className="text-faint pointer-events-none absolute top-2.5 right-2 size-4" />
      <ul
        {...getMenuProps({ 'aria-label': `${label}: suggestions`, 'aria-labelledby': undefined })}
        hidden={!isOpen || items.length === 0}
        className={clsx(popoverClass, 'absolute mt-1 max-h-64 w-max max-w-72 min-w-full overflow-y-auto p-1')}
      >
        {isOpen &&
          items.map((item, index) => (
            <li
              key={item.value}
              {...getItemProps({ item, index, onClick: () => onChange(item.value) })}
              className={clsx(
                'flex h-8 cursor-pointer items-center justify-between gap-4 rounded-lg px-2 text-[13px] font-normal',
                index === highlightedIndex && 'bg-sunken',
              )}
            >
              <span className="truncate">{item.label ?? item.value}</span>
              <span className="text-faint shrink-0 text-xs">{item.note}</span>
            </li>
          ))}
      </ul>
    </div>
  );
}

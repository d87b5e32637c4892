import { clsx } from 'clsx';
import { useCombobox } from 'downshift';
import { Check, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { onEnter, type Suggestion } from '@/app/_ui/combobox';

interface SearchListProps {
  label: string;
  items: Suggestion[];
  chosen?: string[];
  onPick(value: string): void;
  /** For a list that is only the top of a longer one. */
  onSearch?(text: string): void;
  footnote?: string;
}

/** A list that narrows as one types, and that the arrow keys move through. */
export function SearchList({ label, items: all, chosen = [], onPick, onSearch, footnote }: SearchListProps): ReactNode {
  const [text, setText] = useState('');
  const items = all.filter((item) => (item.label ?? item.value).toLowerCase().includes(text.toLowerCase()));
  const { highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    isOpen: true,
    inputValue: text,
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: (item) => item?.label ?? item?.value ?? '',
    stateReducer(state, { type, changes }) {
      const { InputBlur, InputKeyDownEnter, ItemClick } = useCombobox.stateChangeTypes;
      // Leaving the box picks nothing, and picking keeps one's place.
      if (type === InputBlur) return state;
      const isPick = type === InputKeyDownEnter || type === ItemClick;
      return isPick ? { ...changes, highlightedIndex: state.highlightedIndex } : changes;
    },
  });

  return (
    <div className="w-72 text-[13px]">
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="text-faint size-4 shrink-0" />
        <input
          {...getInputProps({
            'aria-label': label,
            'aria-labelledby': undefined,
            placeholder: label,
            autoFocus: true,
            onKeyDown: onEnter(items[highlightedIndex], onPick),
            onChange({ currentTarget: { value } }) {
              setText(value);
              onSearch?.(value);
            },
          })}
          className="placeholder:text-faint h-10 w-full min-w-0 outline-none"
        />
      </div>
      <ul
        {...getMenuProps({
          'aria-label': label,
          'aria-labelledby': undefined,
          'aria-multiselectable': Boolean(onSearch),
        })}
        className="max-h-72 overflow-y-auto p-1.5 empty:hidden"
      >
        {items.map((item, index) => (
          <li
            key={item.value}
            {...getItemProps({
              item,
              index,
              'aria-selected': chosen.includes(item.value),
              onClick: () => onPick(item.value),
            })}
            className={clsx(
              'flex h-8 cursor-pointer items-center gap-2 rounded-lg px-2 aria-selected:font-medium',
              index === highlightedIndex && 'bg-sunken',
            )}
          >
            <span className="mr-auto truncate">{item.label ?? item.value}</span>
            {chosen.includes(item.value) && <Check className="text-accent-ink size-4 shrink-0" />}
            <span className="text-faint text-xs tabular-nums">{item.note}</span>
          </li>
        ))}
      </ul>
      {(footnote || items.length === 0) && (
        <p className="text-faint px-3.5 py-2.5 text-xs wrap-anywhere">{footnote ?? 'Nothing matches.'}</p>
      )}
    </div>
  );
}

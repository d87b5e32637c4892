import type { KeyboardEvent } from 'react';

/** For a container whose `[data-rove]` items would be too many tab stops: the arrow keys move among them. */
export function rove(event: KeyboardEvent<HTMLElement>, columns = 1): void {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-rove]')];
  const index = items.indexOf(event.target as HTMLElement);
  items[index < 0 ? 0 : index + step]?.focus();
}

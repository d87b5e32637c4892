import { useEffect } from 'react';

/** Asks before unsaved changes are lost. The browser asks for a reload; for a link or Back, `onLeave` is called instead. */
export function useLeaveGuard(isChanged: boolean, onLeave: (href: string) => void): void {
  useEffect(() => {
    if (!isChanged) return;
    const listening = new AbortController();
    function onClick(event: MouseEvent): void {
      const link = (event.target as Element).closest('a');
      if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation();
      onLeave(link.href);
    }
    function onNavigate(event: NavigateEvent): void {
      if (event.navigationType !== 'traverse' || !event.cancelable) return;
      event.preventDefault();
      onLeave(event.destination.url);
    }
    if ('navigation' in window) navigation.addEventListener('navigate', onNavigate, listening);
    window.addEventListener('beforeunload', (event) => event.preventDefault(), listening);
    window.addEventListener('click', onClick, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isChanged, onLeave]);
}

/** Ctrl or ⌘ with Z, Shift+Z, Y and S. In a text box too, since the draft's history takes in the typing. */
export function useShortcuts({ undo, redo, save }: Record<'undo' | 'redo' | 'save', () => void>): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const action = { z: event.shiftKey ? redo : undo, y: redo, s: save }[event.key.toLowerCase()];
      if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      action();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [undo, redo, save]);
}

import type { Suggestion } from '@/app/_ui/combobox';

/** The visitor's own zone and UTC come first. */
export function zoneSuggestions(): Suggestion[] {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return [...new Set([own, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((value) => ({
    value,
    note: value === own ? 'yours' : undefined,
  }));
}

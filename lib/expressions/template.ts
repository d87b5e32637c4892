const HOLE = /\{\{(.*?)\}\}/s;

/** The author's own text at the even positions, and the expressions of its `{{ }}` holes at the odd ones. */
export const splitTemplate = (text: string): string[] => text.split(HOLE);

/** A split template with values in its holes. They stay apart, so that each can be escaped for where it lands. */
export type Filled = string[];

export function joinFilled(filled: Filled, escape: (value: string) => string = String): string {
  return filled.map((part, position) => (position % 2 ? escape(part) : part)).join('');
}

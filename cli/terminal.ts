const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Events come from anywhere, and a terminal obeys control characters and changes of writing direction. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Tells the user something, apart from the results. */
export function note(message: string): void {
  console.error(printable(message));
}

export function warn(message: string): void {
  note(`Warning: ${message}`);
}

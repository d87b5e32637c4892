/** `stem`, or else the first of `stem-2`, `stem-3` and so on that is free. */
export function unusedName(stem: string, taken: string[]): string {
  return [stem, ...taken.map((_, index) => `${stem}-${index + 2}`)].find((name) => !taken.includes(name))!;
}

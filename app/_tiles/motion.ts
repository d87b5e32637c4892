export const GLIDE = { duration: 700, easing: 'cubic-bezier(0.3, 0, 0.2, 1)' };

/** The style sheet stops transitions, but not what a script animates. */
export function mayMove(): boolean {
  return !matchMedia('(prefers-reduced-motion: reduce)').matches;
}

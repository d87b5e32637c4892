import type { Series } from '@/lib/dashboards/tiles/trend';
import { limits } from '@/lib/limits';

const NAMES = ['ink', 'faint', 'line', 'line-strong', 'surface', 'sunken', 'good', 'bad'] as const;

/** The theme's colours as six-digit hex, since a canvas cannot read CSS variables. */
export interface Palette extends Record<(typeof NAMES)[number], string> {
  series: string[];
  warn: string;
  /** How much larger than usual type is, as on a wall. */
  scale: number;
}

const USUAL_FONT_PX = 13;

export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  // The minifier writes #ffffff as #fff.
  const colour = (name: string): string =>
    style.getPropertyValue(`--color-${name}`).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  return {
    ...(Object.fromEntries(NAMES.map((name) => [name, colour(name)])) as Record<(typeof NAMES)[number], string>),
    series: Array.from({ length: limits.tileSeriesMax }, (_, index) => colour(`series-${index + 1}`)),
    // The theme's own is dark enough for text, which as a fill is brown.
    warn: colour('series-3'),
    scale: parseFloat(style.fontSize) / USUAL_FONT_PX,
  };
}

/** What is not a group of its own is grey. */
export function seriesColour({ role }: Pick<Series, 'role'>, index: number, palette: Palette): string {
  return role === 'other' ? palette['line-strong'] : role ? palette.faint : palette.series[index];
}

/** The same colour, for a legend. */
export function seriesVariable({ role }: Pick<Series, 'role'>, index: number): string {
  return `var(--color-${role === 'other' ? 'line-strong' : role ? 'faint' : `series-${index + 1}`})`;
}

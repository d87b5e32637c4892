import { useEffect, useState } from 'react';
import { limits } from '@/lib/limits';

/** The theme's colours as six-digit hex, since a canvas cannot read CSS variables. */
export interface Palette {
  series: string[];
  ink: string;
  faint: string;
  line: string;
  lineStrong: string;
  surface: string;
}

function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  // The minifier writes #ffffff as #fff.
  const colour = (name: string): string =>
    style.getPropertyValue(`--color-${name}`).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  return {
    series: Array.from({ length: limits.tileSeriesMax }, (_, index) => colour(`series-${index + 1}`)),
    ink: colour('ink'),
    faint: colour('faint'),
    line: colour('line'),
    lineStrong: colour('line-strong'),
    surface: colour('surface'),
  };
}

/** For charts only, which are never rendered on the server. */
export function usePalette(): Palette {
  const [palette, setPalette] = useState(readPalette);
  useEffect(() => {
    const dark = matchMedia('(prefers-color-scheme: dark)');
    const reread = (): void => setPalette(readPalette());
    dark.addEventListener('change', reread);
    return () => dark.removeEventListener('change', reread);
  }, []);
  return palette;
}

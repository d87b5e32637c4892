import { type RefCallback, useCallback, useState } from 'react';

export interface Box {
  width: number;
  height: number;
  /** The size of its type, which is larger on a wall. */
  em: number;
}

/** Follows an element's size, which is unknown until it has been laid out. */
export function useBox(): [RefCallback<HTMLElement>, Box | undefined] {
  const [box, setBox] = useState<Box>();
  const ref = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      setBox({
        width: contentRect.width,
        height: contentRect.height,
        em: parseFloat(getComputedStyle(element).fontSize),
      });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, box];
}

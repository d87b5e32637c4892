'use client';

import type { ReactNode } from 'react';

export function Summary({ text }: { text: string }): ReactNode {
  return <p className="leading-relaxed wrap-anywhere whitespace-pre-line">{text}</p>;
}

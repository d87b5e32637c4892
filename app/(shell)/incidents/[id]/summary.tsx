'use client';

import type { ReactNode } from 'react';
import { useWritings } from '@/app/_writing/use-writings';
import { WrittenText } from '@/app/_writing/written-text';
import type { Finding } from '@/lib/alerts/incident';

export function Summary({ summary: { text, by, ref } }: { summary: NonNullable<Finding['summary']> }): ReactNode {
  const { byRef, offerModel } = useWritings([ref]);
  return <WrittenText text={text} by={by} writing={byRef.get(ref)} offerModel={offerModel} />;
}

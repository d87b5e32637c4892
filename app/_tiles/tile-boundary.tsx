import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { TileMessage } from '@/app/_tiles/states';

/** A tile that cannot be drawn leaves the others standing, and is tried again with its next figures. */
export function TileBoundary(props: { resetKeys: unknown[]; children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary fallback={<TileMessage icon={CircleAlert} title="This tile could not be drawn" bad />} {...props} />
  );
}

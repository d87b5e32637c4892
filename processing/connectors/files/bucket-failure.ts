import { messageOf } from '@/lib/problem';
import { CHANGED } from './store';

const CAUSES: Record<number, string> = {
  301: 'is in another region',
  401: 'did not take the credentials',
  403: 'refused these credentials',
  404: 'has no such bucket or file',
};

/** With the server's own words, since they are what its manual explains. */
export function bucketFailure(address: string, status: number | undefined, error: unknown): Error {
  if (status === 412) return new Error(CHANGED);
  const said = messageOf(error instanceof AggregateError ? error.errors[0] : error).slice(0, 300);
  return new Error(`${address} ${status ? (CAUSES[status] ?? `answered ${status}`) : 'cannot be reached'}: ${said}`);
}

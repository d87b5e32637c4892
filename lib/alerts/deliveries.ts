import type { OutsideStatus } from '@/lib/link';
import type { Delivery } from './incident';
import type { AlertState } from './state';

export const isUnderWay = ({ state }: Delivery): boolean => state === 'sending' || state === 'retrying';

/** Each target has one queue for all of an alert's notifications, so what befalls it befalls those that were in it. */
export function noteDeliveries(state: AlertState, queues: OutsideStatus[], unsent: string | undefined): void {
  for (const tracked of Object.values(state.incidents)) {
    tracked.deliveries = tracked.deliveries.flatMap((delivery): Delivery | [] => {
      if (!isUnderWay(delivery)) return delivery;
      const { target } = delivery;
      const queue = queues.find((each) => each.target === target);
      if (queue && queue.refused > (state.queues[target]?.refused ?? 0))
        return { target, state: 'refused', error: queue.refusal };
      if (queue?.waiting) return queue.error ? { target, state: 'retrying', error: queue.error } : delivery;
      if (queue && queue.sent > (state.queues[target]?.sent ?? 0)) return { target, state: 'sent' };
      // It never reached the queue: the egress could make nothing of it, or its selector left it out.
      return unsent === undefined ? [] : { target, state: 'refused', error: unsent };
    });
  }
  state.queues = Object.fromEntries(queues.map(({ target, sent, refused }) => [target, { sent, refused }]));
}

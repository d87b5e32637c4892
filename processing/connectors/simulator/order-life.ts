import { DAY, HOUR, MINUTE, SECOND } from '@/lib/time/units';
import type { Dice } from '@/processing/connectors/simulator/dice';
import {
  CARRIERS,
  CHANNELS,
  PACKERS,
  paymentsAreFailing,
  PRODUCTS,
  REGIONS,
  type ShopEvent,
} from '@/processing/connectors/simulator/shop';

/** Above the sum of the longest waits below. */
export const ORDER_LIFE_MAX_MS = 8 * DAY;

const PAYMENT_ATTEMPTS = 4;

/** Every event of one order, from its creation to its invoice or cancellation. */
export function orderLife(id: string, createdAt: number, dice: Dice): ShopEvent[] {
  const region = dice.weighted(REGIONS);
  const channel = dice.weighted(CHANNELS).name;
  const { vatRate } = region;
  const events: ShopEvent[] = [];
  let time = createdAt;

  function after(waitMs: number, type: string, details?: object): void {
    time += waitMs;
    const eventId = `${id}-${events.length + 1}`;
    events.push({ time, body: { eventId, type, orderId: id, region: region.name, channel, ...details } });
  }

  after(0, 'created', { customer: { email: `buyer${dice.between(1, 9000)}@example.com` } });

  let total = 0;
  for (let lines = dice.pick([1, 1, 1, 2, 2, 3]); lines > 0; lines--) {
    const product = dice.weighted(PRODUCTS);
    const quantity = product.price < 40 ? dice.between(1, 3) : 1;
    const gross = product.price * quantity;
    total += gross;
    after(dice.wait(12 * SECOND), 'line added', { product: product.name, quantity, gross, vatRate });
  }

  for (let attempt = 1; ; attempt++) {
    const failing = paymentsAreFailing(time, region.name, channel);
    if (!dice.chance(failing ? 0.92 : 0.025)) break;
    after(dice.wait(40 * SECOND), 'payment failed', { reason: failing ? 'Gateway timeout' : 'Card declined' });
    if (attempt === PAYMENT_ATTEMPTS) {
      after(dice.wait(2 * HOUR), 'cancelled');
      return events;
    }
  }
  after(dice.wait(40 * SECOND), 'paid', { gross: total, vatRate });

  const shipment = { id: id.replace('SO', 'SH'), carrier: dice.pick(CARRIERS) };
  const backOrderMs = dice.chance(0.025) ? dice.between(2 * DAY, 4 * DAY) : 0;
  after(dice.wait(5 * HOUR) + backOrderMs, 'shipped', { shipment, handledBy: dice.pick(PACKERS) });
  after(dice.wait(region.deliveryMs), 'delivered', { shipment });
  after(dice.wait(150 * MINUTE), 'invoiced');
  return events;
}

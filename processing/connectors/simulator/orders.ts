import { LRUCache } from 'lru-cache';
import { DAY, HOUR, MINUTE } from '@/lib/time/units';
import { Dice } from '@/processing/connectors/simulator/dice';
import { ORDER_LIFE_MAX_MS, orderLife } from '@/processing/connectors/simulator/order-life';
import { periods, type Scenario } from '@/processing/connectors/simulator/scenario';
import { busyness, CHANNELS, PRODUCTS, REGIONS, type ShopEvent } from '@/processing/connectors/simulator/shop';

const ORDERS_PER_HOUR = 38;

/**
 * An online coffee shop. Product views keep the screen moving between orders, but two weeks of them would be a
 * million events, so they begin an hour before the source does. All other events depend on the time alone.
 */
export function ordersScenario(): Scenario {
  // A live slice looks back over every hour in which an order that is still open can have begun.
  const ordersByHour = new LRUCache<number, ShopEvent[]>({
    max: ORDER_LIFE_MAX_MS / HOUR + 24,
    memoMethod: ordersBegunIn,
  });

  return {
    historyMs: 14 * DAY,
    eventsBetween(from, to, began) {
      const viewsFrom = began - HOUR;
      const inSlice = ({ time }: ShopEvent) => time >= from && time < to;
      return [
        ...periods(from - ORDER_LIFE_MAX_MS, to, HOUR).flatMap((hour) => ordersByHour.memo(hour).filter(inSlice)),
        ...periods(from, to, 10 * MINUTE)
          .map(heartbeatAt)
          .filter(inSlice),
        ...periods(Math.max(from, viewsFrom), to, MINUTE)
          .flatMap(viewsIn)
          .filter((view) => inSlice(view) && view.time >= viewsFrom),
      ]
        .sort((a, b) => a.time - b.time)
        .map(({ time, body }) => ({ ...body, at: new Date(time).toISOString() }));
    },
  };
}

export const orders: Scenario = ordersScenario();

function ordersBegunIn(hour: number): ShopEvent[] {
  const dice = new Dice(`orders ${hour}`);
  const firstNumber = ((hour / HOUR) % 50_000) * 200;
  return Array.from({ length: dice.arrivals(ORDERS_PER_HOUR * busyness(hour)) }, () => dice.between(0, HOUR - 1))
    .sort((a, b) => a - b)
    .flatMap((offset, index) => orderLife(`SO-${firstNumber + index}`, hour + offset, dice));
}

function viewsIn(minute: number): ShopEvent[] {
  const dice = new Dice(`views ${minute}`);
  return Array.from({ length: dice.arrivals(40 + 45 * busyness(minute)) }, (_, index) => ({
    time: minute + dice.between(0, MINUTE - 1),
    body: {
      eventId: `view-${minute / MINUTE}-${index}`,
      type: 'viewed',
      product: dice.weighted(PRODUCTS).name,
      region: dice.weighted(REGIONS).name,
      channel: dice.weighted(CHANNELS).name,
    },
  }));
}

/** Noise for the ingress to drop. */
function heartbeatAt(time: number): ShopEvent {
  return { time, body: { eventId: `heartbeat-${time / MINUTE}`, type: 'heartbeat' } };
}

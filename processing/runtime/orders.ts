import type { EditWay } from '@/lib/calls/apps';
import { readSetting, writeSetting } from '@/lib/control/settings';

/** What people have asked of an app, beyond its definition. Whichever worker runs it reads this. */
export interface Orders {
  /** How often it has been told to rebuild, to take its rejected events again, and to have its history written about. */
  rebuilds: number;
  retries: number;
  writings: number;
  /** The way from one run to one effect. So consent to lose history is never used for another edit. */
  edit?: { run: string | undefined; effect: string; way: EditWay };
}

export async function ordersOf(id: string): Promise<Orders> {
  return {
    rebuilds: 0,
    retries: 0,
    writings: 0,
    ...(JSON.parse((await readSetting(`orders.${id}`)) ?? '{}') as Partial<Orders>),
  };
}

export async function changeOrders(id: string, change: (orders: Orders) => Partial<Orders>): Promise<void> {
  const orders = await ordersOf(id);
  await writeSetting(`orders.${id}`, JSON.stringify({ ...orders, ...change(orders) }));
}

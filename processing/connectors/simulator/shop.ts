import { DAY, HOUR } from '@/lib/time/units';

export const REGIONS = [
  { name: 'Germany', weight: 30, vatRate: 0.19, deliveryMs: 14 * HOUR },
  { name: 'United Kingdom', weight: 21, vatRate: 0.2, deliveryMs: 20 * HOUR },
  { name: 'France', weight: 16, vatRate: 0.2, deliveryMs: 17 * HOUR },
  { name: 'Netherlands', weight: 11, vatRate: 0.21, deliveryMs: 10 * HOUR },
  { name: 'Spain', weight: 8, vatRate: 0.21, deliveryMs: 24 * HOUR },
  { name: 'Italy', weight: 6, vatRate: 0.22, deliveryMs: 24 * HOUR },
  { name: 'Sweden', weight: 5, vatRate: 0.25, deliveryMs: 21 * HOUR },
  { name: 'Poland', weight: 3, vatRate: 0.23, deliveryMs: 18 * HOUR },
];

export const CHANNELS = [
  { name: 'Web', weight: 44 },
  { name: 'Mobile app', weight: 40 },
  { name: 'Marketplace', weight: 16 },
];

export const PRODUCTS = [
  { name: 'Espresso beans', price: 24, weight: 26 },
  { name: 'Filter roast', price: 17, weight: 20 },
  { name: 'Paper filters', price: 6.5, weight: 12 },
  { name: 'Stoneware cups', price: 32, weight: 11 },
  { name: 'Pour-over set', price: 48, weight: 10 },
  { name: 'Brewing scale', price: 59, weight: 8 },
  { name: 'Gooseneck kettle', price: 89, weight: 7 },
  { name: 'Burr grinder', price: 149, weight: 5 },
  { name: 'Espresso machine', price: 420, weight: 1 },
];

export const PACKERS = ['Amara', 'Bruno', 'Chen', 'Dagny', 'Emre', 'Farah'];
export const CARRIERS = ['Parcelway', 'Northpost', 'Swiftline'];

/** By hour of the day in UTC: a quiet night, a lunchtime rise and an evening peak. */
const BY_HOUR = [
  0.45, 0.36, 0.32, 0.32, 0.38, 0.52, 0.74, 0.96, 1.12, 1.22, 1.3, 1.42, 1.38, 1.24, 1.16, 1.14, 1.22, 1.4, 1.62, 1.7,
  1.48, 1.14, 0.82, 0.58,
];
/** From Sunday. */
const BY_WEEKDAY = [1.1, 1.12, 1.04, 1, 0.98, 0.9, 0.86];

/** How busy the shop is, where 1 is the average. A slow swell keeps one week from repeating the last. */
export function busyness(time: number): number {
  const date = new Date(time);
  const swell = 1 + 0.06 * Math.sin((2 * Math.PI * time) / (17 * DAY));
  return BY_HOUR[date.getUTCHours()] * BY_WEEKDAY[date.getUTCDay()] * swell;
}

/** It returns every 19 hours, so that the last day always holds one, and never at the same time of day. */
export function paymentsAreFailing(time: number, region: string, channel: string): boolean {
  return region === 'Germany' && channel === 'Mobile app' && time % (19 * HOUR) < 3 * HOUR;
}

export interface ShopEvent {
  time: number;
  body: { eventId: string; type: string; [field: string]: unknown };
}

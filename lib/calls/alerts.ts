import type { Backtest } from '@/lib/alerts/backtest';
import type { Alert } from '@/lib/alerts/schema';
import type { OutsideStatus } from '@/lib/link';

export interface AlertStatus {
  name: string;
  /** The rule in words. */
  rule: string;
  timeZone: string;
  /** `waiting` and `failing` come with `why`, and `watching` may. */
  state: 'paused' | 'failing' | 'waiting' | 'starting' | 'firing' | 'pending' | 'watching';
  why?: string;
  /** The end of the latest period that it has judged. */
  at: number | null;
  series: { watched: number; pending: number; firing: number };
  outside: OutsideStatus[];
  /** Why an egress could make nothing of its latest notification. */
  unsent?: string;
}

export interface AlertCalls {
  alertStatus(name: string): Promise<AlertStatus>;
  /** It stores nothing and tells nobody. */
  backtestAlert(alert: Alert): Promise<Backtest | { why: string }>;
}

import type { ConnectorCalls } from '@/lib/calls/connectors';
import type { Worker } from '../service';

export function connectorCalls(_worker: Worker): ConnectorCalls {
  return {};
}

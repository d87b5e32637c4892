import type { HttpConnection } from '@/lib/connectors/http';
import type { FilledCall } from '@/lib/connectors/http-call';
import type { Webhook } from '@/lib/connectors/webhook';
import { limits } from '@/lib/limits';
import { parseSpan } from '@/lib/time/units';
import { Refused, type Shipper } from '../connector';
import { clientOf } from './connection';
import { CallFailed } from './failure';
import { signer } from './signing';

export async function openShipper({ method, batch, path }: Webhook, connection: HttpConnection): Promise<Shipper> {
  const client = clientOf(connection);
  const { signingSecret } = connection;
  return {
    roll: {
      count: batch?.count ?? 1,
      bytes: limits.webhookBatchBytesMax,
      waitMs: batch ? parseSpan(batch.wait)!.ms : 0,
    },
    async send(shipment, signal) {
      const calls = shipment.records as FilledCall[];
      // A full stop separates the parts of what is signed.
      const id = `msg_${shipment.id.replaceAll('.', '_')}`;
      async function sign(body: string): Promise<Record<string, string>> {
        const now = new Date();
        return {
          'webhook-id': id,
          'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
          ...(signingSecret && { 'webhook-signature': (await signer(signingSecret))(id, now, body) }),
        };
      }
      // A shipment may have been made before `batch` was taken out of the definition.
      const body = batch || calls.length > 1 ? calls.map((call) => call.body) : calls[0].body;
      try {
        await client.call({ ...calls[0], method, body }, { signal, sign, retries: 0 });
      } catch (error) {
        // At a fixed path, “not found” is a receiver that is missing. At one made from a record, it is about that record.
        const isGone = error instanceof CallFailed && (error.status === 404 || error.status === 410);
        throw isGone && path?.split('?')[0].includes('{{') ? new Refused(error.message) : error;
      }
    },
  };
}

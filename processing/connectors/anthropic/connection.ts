import { createAnthropic } from '@ai-sdk/anthropic';
import type { AnthropicConnection } from '@/lib/connectors/anthropic';
import { reveal } from '@/lib/control/secrets';
import { sendingBy, type Model } from '../../ai/model';
import { sharedClient, type HttpClient } from '../http/client';
import { readJson } from '../http/replies';

function clientOf(connection: AnthropicConnection): HttpClient {
  return sharedClient(connection, () => ({
    ...connection,
    headers: { 'anthropic-version': '2023-06-01' },
    async signIn() {
      const key = await reveal(connection.apiKey);
      return { headers: { 'x-api-key': key }, secrets: [key] };
    },
  }));
}

export function openModel(connection: AnthropicConnection): Model {
  const client = clientOf(connection);
  const fetch = sendingBy(async (body, signal) =>
    readJson(await client.call({ method: 'POST', path: 'messages', body }, { signal }), client.label),
  );
  // The client signs in. With no key at all, the SDK would look for one in the environment.
  return createAnthropic({ baseURL: connection.url, apiKey: 'unused', fetch })(connection.model);
}

/** It asks about the model, which costs nothing. */
export async function testConnection(connection: AnthropicConnection): Promise<string> {
  await clientOf(connection).call({ path: `models/${encodeURIComponent(connection.model)}` }, { retries: 0 });
  return `The key is accepted, and ${connection.model} is on offer.`;
}

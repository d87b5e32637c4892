import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { z } from 'zod';
import type { OpenaiConnection } from '@/lib/connectors/openai';
import { reveal } from '@/lib/control/secrets';
import { suggest } from '@/lib/nearest';
import { sendingBy, type Model } from '../../ai/model';
import { sharedClient, type HttpClient } from '../http/client';
import { CallFailed } from '../http/failure';
import { readJson } from '../http/replies';

/** OpenAI's newer models refuse `max_tokens`, which is the only name that some other servers know. */
const OPENAI_ITSELF = /\.openai(\.azure)?\.com$/;

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

function clientOf(connection: OpenaiConnection): HttpClient {
  const { apiKey } = connection;
  return sharedClient(connection, () => ({
    ...connection,
    async signIn() {
      if (!apiKey) return { secrets: [] };
      const key = await reveal(apiKey);
      return { headers: { authorization: `Bearer ${key}` }, secrets: [key] };
    },
  }));
}

export function openModel(connection: OpenaiConnection): Model {
  const client = clientOf(connection);
  const limit = OPENAI_ITSELF.test(new URL(connection.url).hostname) ? 'max_completion_tokens' : 'max_tokens';
  const fetch = sendingBy(async ({ max_tokens: most, ...rest }, signal) => {
    const call = { method: 'POST', path: 'chat/completions', body: { ...rest, [limit]: most } };
    return readJson(await client.call(call, { signal }), client.label);
  });
  return createOpenAICompatible({ name: 'openai', baseURL: connection.url, fetch })(connection.model);
}

/** It asks for the list of models, which costs nothing. */
export async function testConnection(connection: OpenaiConnection): Promise<string> {
  const { model } = connection;
  const client = clientOf(connection);
  const { data } = modelList.safeParse(readJson(await client.call({ path: 'models' }, { retries: 0 }), client.label));
  if (!data) throw new CallFailed(`${client.label} gave no list of models. The address usually ends in /v1.`);
  const names = data.data.map(({ id }) => id);
  if (names.includes(model) || names.includes(`${model}:latest`)) return `It answers, and serves ${model}.`;
  return `It answers, but does not list ${model}.${suggest(model, names)}`;
}

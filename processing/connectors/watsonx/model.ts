import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { WatsonxConnection } from '@/lib/connectors/watsonx';
import { sendingBy, type Model } from '../../ai/model';
import { callWatsonx } from './connection';

/** Its chat has OpenAI's messages and replies, under another path and with another name for the model. */
export function openModel(connection: WatsonxConnection): Model {
  const fetch = sendingBy(({ model, ...body }, signal) =>
    callWatsonx(connection, '/ml/v1/text/chat', { model_id: model, ...body }, signal),
  );
  return createOpenAICompatible({ name: 'watsonx', baseURL: connection.url, fetch })(connection.model);
}

import type { LanguageModel } from 'ai';
import type { Attempt } from '@/lib/ai/writing';
import type { MODEL_TYPES } from '@/lib/connectors/model';
import type { ConnectionOf } from '@/lib/definitions/connection';
import type { Value } from '@/lib/records/value';
import { MODELS } from '../connectors/list';

export type ModelConnection = ConnectionOf<(typeof MODEL_TYPES)[number]>;
export type Model = Extract<LanguageModel, { specificationVersion: 'v3' }>;

export interface Chat {
  system: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
}

export interface ModelReply extends Pick<Attempt, 'text' | 'inputTokens' | 'outputTokens' | 'ms'> {
  isCutOff: boolean;
}

/** The SDK knows the first three by these names. The others are watsonx.ai's. */
const CUT_OFF = ['length', 'content-filter', 'error', 'time_limit', 'cancelled'];

/** About right for English, and used only where the server gives no count. */
export const tokensIn = (text: string): number => Math.ceil(text.length / 4);

export const textOfChat = ({ system, messages }: Chat): string =>
  [system, ...messages.map(({ content }) => content)].join('\n');

/** A `fetch` for the SDK that never sees an address, so that calls keep to the connection's own, and to its limits. */
export function sendingBy(send: (body: Record<string, unknown>, signal?: AbortSignal) => Promise<Value>): typeof fetch {
  return async (_, request) =>
    Response.json(await send(JSON.parse(request!.body as string), request!.signal ?? undefined));
}

/** One call, with no tools, so an answer can set nothing off. */
export async function callModel(connection: ModelConnection, chat: Chat, signal: AbortSignal): Promise<ModelReply> {
  const { APICallError, extractReasoningMiddleware, generateText, wrapLanguageModel } = await import('ai');
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const model = (await MODELS[connection.type]()).openModel(connection as never);
  const began = Date.now();
  const { text, usage, finishReason, rawFinishReason } = await generateText({
    ...chat,
    model: wrapLanguageModel({ model, middleware: extractReasoningMiddleware({ tagName: 'think' }) }),
    maxOutputTokens: connection.maxTokens,
    temperature: connection.temperature,
    maxRetries: 0,
    abortSignal: signal,
  }).catch((error: unknown) => {
    throw APICallError.isInstance(error)
      ? new Error(`Connection “${connection.name}” sent a reply that is no model’s answer.`)
      : error;
  });
  return {
    // Postgres refuses NUL in text.
    text: text.replaceAll('\0', '').trim(),
    isCutOff: CUT_OFF.includes(finishReason) || CUT_OFF.includes(rawFinishReason ?? ''),
    inputTokens: usage.inputTokens || tokensIn(textOfChat(chat)),
    outputTokens: usage.outputTokens || tokensIn(text),
    ms: Date.now() - began,
  };
}

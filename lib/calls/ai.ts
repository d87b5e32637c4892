export type AiCalls = object;

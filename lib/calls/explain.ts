export type ExplainCalls = object;

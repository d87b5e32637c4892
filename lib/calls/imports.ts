export type ImportCalls = object;

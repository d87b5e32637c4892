export type PreviewCalls = object;

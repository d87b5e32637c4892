export type BriefingCalls = object;

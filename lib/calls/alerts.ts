export type AlertCalls = object;

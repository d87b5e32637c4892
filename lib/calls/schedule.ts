export type ScheduleCalls = object;

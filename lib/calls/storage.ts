export type StorageCalls = object;

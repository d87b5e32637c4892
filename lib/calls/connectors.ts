export type ConnectorCalls = object;

export const alertsLimits = {} as const;

export const drillLimits = {} as const;

export const startLimits = {} as const;

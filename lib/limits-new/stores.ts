export const storesLimits = {} as const;

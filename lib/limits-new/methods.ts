export const methodsLimits = {} as const;

export const aiLimits = {} as const;

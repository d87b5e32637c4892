export const briefingsLimits = {} as const;

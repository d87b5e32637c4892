export const webLimits = {} as const;

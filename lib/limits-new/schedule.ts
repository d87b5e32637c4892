export const scheduleLimits = {} as const;

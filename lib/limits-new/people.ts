export const peopleLimits = {} as const;

export const editorLimits = {} as const;

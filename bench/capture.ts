export async function capture(): Promise<void> {}

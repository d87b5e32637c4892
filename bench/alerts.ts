export async function alerts(): Promise<void> {}

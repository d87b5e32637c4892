// Each is loaded only when chosen: the wall's takes in Playwright's settings, which clear the services' variables.
const BENCHMARKS: Record<string, () => Promise<void>> = {
  ingest: async () => (await import('./ingest')).ingest(),
  lookup: async () => (await import('./lookup')).lookup(),
  following: async () => (await import('./following')).following(),
  failover: async () => (await import('./failover')).failover(),
  capture: async () => (await import('./capture')).capture(),
  forecast: async () => (await import('./forecast')).forecast(),
  explain: async () => (await import('./explain')).explain(),
  alerts: async () => (await import('./alerts')).alerts(),
  wall: async () => (await import('./wall')).wall(),
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : ['ingest']) {
  if (!Object.hasOwn(BENCHMARKS, name)) throw new Error(`Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`);
  await BENCHMARKS[name]();
}

export {};

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

export async function readSearch(searchParams: SearchParams): Promise<URLSearchParams> {
  const entries = Object.entries(await searchParams);
  return new URLSearchParams(entries.flatMap(([key, values = []]) => [values].flat().map((value) => [key, value])));
}

export interface DashboardPageProps {
  params: Promise<{ name: string }>;
  searchParams: SearchParams;
}

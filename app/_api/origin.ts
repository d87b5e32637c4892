/** Whether a request comes from one of our own pages. Scripts on a page cannot set any header that is read here. */
export function isSameOrigin(headers: Headers, serverUrl: string): boolean {
  const site = headers.get('sec-fetch-site');
  if (site !== null) return site === 'same-origin';

  // Browsers leave that header out on plain HTTP to another machine.
  const origin = URL.parse(headers.get('origin') ?? '');
  return origin !== null && (origin.host === headers.get('host') || origin.origin === new URL(serverUrl).origin);
}

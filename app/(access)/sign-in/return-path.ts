const HERE = 'http://streamgauge.invalid';

/** Where to go after signing in: the path that was asked for if it is on this site, else the home page. */
export function returnPath(asked: unknown): string {
  const url = typeof asked === 'string' ? URL.parse(asked, HERE) : null;
  // `/.//other.example` stays on this site, but its path, `//other.example`, would not.
  if (url?.origin !== HERE || !/^\/(?!\/)/.test(url.pathname)) return '/';
  return url.pathname + url.search + url.hash;
}

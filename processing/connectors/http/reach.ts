import { climbs } from '@/lib/connectors/http-call';

const folderOf = (base: URL): string => base.pathname.replace(/\/$/, '');

/** The address of a path, with its query, under a base. The base's own parameters stay. */
export function addressUnder(base: URL, path: string): URL {
  const [, segments, query] = /^\/?([^?]*)\??(.*)$/s.exec(path)!;
  const url = new URL(base);
  if (segments) url.pathname = `${folderOf(base)}/${segments}`;
  url.search = [base.search.slice(1), query].filter(Boolean).join('&');
  return url;
}

/** Every request passes this, whether its address came from a template, a redirect or a link to the next page. */
export function isWithin(base: URL, url: URL): boolean {
  return (
    url.protocol === base.protocol &&
    url.host === base.host &&
    url.username + url.password === '' &&
    `${url.pathname}/`.startsWith(`${folderOf(base)}/`) &&
    !climbs(url.pathname)
  );
}

/** The reverse of `addressUnder`, for an address within the base. It holds nothing of the base, which may be a secret. */
export function pathUnder(base: URL, url: URL): string {
  const own = new Set(base.search.slice(1).split('&'));
  const query = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !own.has(pair))
    .join('&');
  return url.pathname.slice(folderOf(base).length) + (query && `?${query}`);
}

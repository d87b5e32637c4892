'use client';

import { type ReactNode, useEffect } from 'react';

/** Leads to the sign-in page from the browser: without middleware, the server cannot tell which page was asked for. */
export default function Unauthorized(): ReactNode {
  useEffect(() => {
    const next = location.pathname + location.search + location.hash;
    location.replace(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`);
  }, []);
  return null;
}

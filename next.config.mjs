process.env.NEXT_TELEMETRY_DISABLED = '1';

const contentSecurityPolicy = [
  "default-src 'self'",
  // Next.js starts each page with inline scripts, and a nonce for them would take middleware, which cuts large bodies.
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

const securityHeaders = {
  'Content-Security-Policy': contentSecurityPolicy,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Permissions-Policy': 'camera=(), geolocation=(), microphone=()',
  // The set-up link holds a secret.
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const headersFor = (source, headers) => ({
  source,
  headers: Object.entries(headers).map(([key, value]) => ({ key, value })),
});

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // The image optimiser is a route that would answer without a sign-in.
  images: { unoptimized: true },
  // `tsc` runs on its own, in CI.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // For `unauthorized()` and `forbidden()`.
    authInterrupts: true,
    // A server that only takes events need not hold every page in memory.
    preloadEntriesOnStart: false,
  },
  headers: async () => [headersFor('/:path*', securityHeaders)],
};

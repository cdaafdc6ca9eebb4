import type { Settings } from '../../../../domain/settings/index.ts';

export type Page = 'admin' | 'book' | 'driver' | 'track' | 'reference';

type Directives = Record<string, string>;

/** Nothing here upgrades requests, so a page also works over plain HTTP. */
const EVERY_PAGE: Directives = {
  'default-src': "'none'",
  'script-src': "'self'",
  'style-src': "'self'",
  'img-src': "'self' data:",
  'font-src': "'self'",
  'connect-src': "'self'",
  'base-uri': "'none'",
  'form-action': "'self'",
  'frame-ancestors': "'none'",
};

/** A setting's host, as a policy names it. A part that varies, as `{s}` does in a tile address, is a wildcard. */
function sourceOf(address: string | null | undefined): string {
  if (!address) return '';
  const { protocol, host } = new URL(address);
  const pattern = host.replace(/^.*\}[^.]*/, '*');
  // A policy has no way to name some hosts, such as an IPv6 address.
  return /^(\*\.)?[a-z\d.-]+(:\d+)?$/.test(pattern) ? `${protocol}//${pattern}` : protocol;
}

/** What each page needs beyond those. Errors reach Sentry through this server, so no page names it. */
const NEEDS: Record<Page, (settings: Settings) => Directives> = {
  admin: ({ map_tile_url, superset_url, openreplay_url }) => ({
    // Material UI writes its styles as it runs.
    'style-src': "'unsafe-inline'",
    'img-src': `blob: ${sourceOf(map_tile_url)}`,
    'frame-src': sourceOf(superset_url),
    'connect-src': sourceOf(openreplay_url),
    'worker-src': openreplay_url ? 'blob:' : '',
  }),
  book: () => ({}),
  driver: () => ({
    // The barcode reader.
    'script-src': "'wasm-unsafe-eval'",
    // A phone keeps this page and its policy until the next release, and the tile server may change before that.
    'img-src': 'blob: https: http:',
    'worker-src': "'self'",
    'manifest-src': "'self'",
  }),
  track: ({ map_tile_url }) => ({ 'img-src': sourceOf(map_tile_url) }),
  reference: () => ({ 'style-src': "'unsafe-inline'" }),
};

export function pagePolicy(page: Page, settings: Settings): string {
  const needs = NEEDS[page](settings);
  return Object.keys({ ...EVERY_PAGE, ...needs })
    .map((name) => [name, EVERY_PAGE[name], needs[name]?.trim()].filter(Boolean))
    .filter((words) => words.length > 1)
    .map((words) => words.join(' '))
    .join('; ');
}

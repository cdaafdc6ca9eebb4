/** The API's address for this page's order. */
export const API_PATH = `/api/v2${location.pathname.replace(/\/$/, '')}`;

/** Keeps a choice in the page's address, so that it outlasts a reload. */
export function remember(name: 'key' | 'lang', value: string): void {
  const url = new URL(location.href);
  url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}

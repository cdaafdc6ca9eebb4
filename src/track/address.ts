const [, , company = '', externalId = ''] = location.pathname.split('/');

/** Names this page's order to the API. */
export const THIS_ORDER = { company_id: Number(company), external_id: decodeURIComponent(externalId) };

export const keyInAddress = (): string | undefined =>
  new URLSearchParams(location.search).get('key') || undefined;

/** Keeps a choice in the page's address, so that it outlasts a reload. */
export function remember(name: 'key' | 'lang', value: string): void {
  const url = new URL(location.href);
  url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}

import { API, request } from './http.ts';

/** Saves a reply under `/api/v2` as a file. A plain link could not send our token. With a `body` it is a POST. */
export async function download(path: string, fileName: string, body?: object): Promise<void> {
  const response = await request(API + path, body && { method: 'POST', body: JSON.stringify(body) });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

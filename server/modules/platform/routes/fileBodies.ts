import type { Refusal } from '../refusals/refusal.ts';
import type { Api } from './route.ts';

/** Makes the body of each route of this plugin a file's bytes, whatever type it is sent as. `tooLarge` replaces the usual refusal. */
export function takeFileBodies(api: Api, tooLarge?: () => Refusal): void {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  if (!tooLarge) return;
  // The server's own handler answers what this one throws.
  api.setErrorHandler((error: Error & { statusCode?: number }) => {
    throw error.statusCode === 413 ? tooLarge() : error;
  });
}

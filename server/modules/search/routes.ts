import { z } from 'zod';
import { line } from '../../../domain/entities/fields.ts';
import { allow } from '../../graphql/builder.ts';
import { type Api, readingFor } from '../../http/route.ts';
import { searchRecords } from './searchRecords.ts';

export function searchRoutes(api: Api): void {
  api.get(
    '/search',
    { config: allow('orders', 'read'), schema: { querystring: z.object({ q: line() }) } },
    (request) => searchRecords(readingFor(request), request.query.q),
  );
}

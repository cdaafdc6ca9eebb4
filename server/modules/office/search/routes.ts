import { z } from 'zod';
import { line } from '../../../../domain/entities/fields.ts';
import { searchHitReply } from '../../../../domain/orders/search.ts';
import { type Api, allow, readingFor } from '../../platform/routes/route.ts';
import { searchRecords } from './searchRecords.ts';

export function searchRoutes(api: Api): void {
  api.get(
    '/search',
    {
      config: allow('orders', 'read'),
      schema: { querystring: z.object({ q: line() }), response: { 200: z.array(searchHitReply) } },
    },
    (request) => searchRecords(readingFor(request), request.query.q),
  );
}

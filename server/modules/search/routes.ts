import { z } from 'zod';
import { id, line } from '../../../domain/entities/fields.ts';
import { allow } from '../../graphql/builder.ts';
import { type Api, readingFor } from '../../http/route.ts';
import { locateAddress } from './locateAddress.ts';
import { searchRecords } from './searchRecords.ts';

const mayBeBlank = z.string().trim().max(255).default('');
const typedAddress = z.object({ city_id: id(), street: line(), number: mayBeBlank, postal_code: mayBeBlank });

export function searchRoutes(api: Api): void {
  api.get(
    '/search',
    { config: allow('orders', 'read'), schema: { querystring: z.object({ q: line() }) } },
    (request) => searchRecords(readingFor(request), request.query.q),
  );
  api.get(
    '/search/address',
    { config: allow('orders', 'create'), schema: { querystring: typedAddress } },
    (request) => locateAddress(readingFor(request), request.query.city_id, request.query, api.app.gazetteer),
  );
}

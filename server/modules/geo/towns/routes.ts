import * as z from 'zod';
import { line } from '../../../../domain/entities/fields.ts';
import { townReply } from '../../../../domain/geo/towns.ts';
import { type Api, allow } from '../../platform/routes/route.ts';
import { findTowns } from './findTowns.ts';

const querystring = z.object({ q: line(), home: z.string().max(3).optional() });

export function townRoutes(api: Api): void {
  api.get(
    '/towns',
    { config: allow('cities', 'create'), schema: { querystring, response: { 200: z.array(townReply) } } },
    async ({ query }) => findTowns(query.q, query.home),
  );
}

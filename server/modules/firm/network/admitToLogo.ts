import type { FastifyRequest } from 'fastify';
import { countLook } from '../../platform/limits/countLook.ts';

/** The hash in a company's `logo_url` is its key. Without it, the firm's merchants could be listed by their ids. */
export async function admitToLogo(request: FastifyRequest, id: number): Promise<void> {
  const named = request.server.app.db
    .selectFrom('companies')
    .select('id')
    .where((row) => row.and({ id, logo_url: request.url }));
  if (!(await named.executeTakeFirst())) await countLook(request, `logo ${id}`);
}

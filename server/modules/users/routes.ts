import { user } from '../../../domain/entities/user.ts';
import { act } from '../../http/act.ts';
import { type Api, allow, byId } from '../../http/route.ts';
import { pickRoute, recordRoutes } from '../records/routes.ts';
import { users } from './keeper.ts';
import { grantCompanies, grantInput, revokePermission } from './permissions.ts';

export function userRoutes(api: Api): void {
  recordRoutes(api, users);
  pickRoute(api, user, ['user_type']);

  const config = allow('users', 'edit');
  api.post('/user_permissions', { config, schema: { body: grantInput } }, (request, reply) => {
    reply.code(201);
    return act(request, (work) => grantCompanies(work, request.body));
  });
  api.delete('/user_permissions/:id', { config, schema: { params: byId } }, (request) =>
    act(request, (work) => revokePermission(work, request.params.id)),
  );
}

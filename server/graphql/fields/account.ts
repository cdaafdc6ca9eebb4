import type { Permission } from '../../../domain/access/account.ts';
import { id } from '../../../domain/entities/fields.ts';
import { user } from '../../../domain/entities/user.ts';
import { permissionsOf } from '../../modules/firm/users/permissions.ts';
import { readRecord, tableSource } from '../../modules/platform/records/readRecords.ts';
import { parse } from '../../modules/platform/refusals/validation.ts';
import { allow } from '../../modules/platform/routes/route.ts';
import { demand } from '../../modules/platform/work/viewer.ts';
import { reading } from '../../modules/platform/work/work.ts';
import { builder } from '../builder.ts';

const PermissionType = builder.objectRef<Permission>('Permission').implement({
  fields: (t) => ({
    id: t.exposeInt('id'),
    user_id: t.exposeInt('user_id'),
    company_id: t.exposeInt('company_id'),
    role_cd: t.exposeInt('role_cd'),
  }),
});

const PermissionFilter = builder.inputType('PermissionFilter', {
  fields: (t) => ({ user_id: t.id({ required: true }) }),
});

builder.queryField('permissions', (t) =>
  t.field({
    type: [PermissionType],
    description: "One's own companies, or those of a user whom one may read.",
    args: { where: t.arg({ type: PermissionFilter, required: true }) },
    extensions: allow('account', 'read'),
    async resolve(_root, { where }, { app, viewer }) {
      const userId = parse(id(), where.user_id, { field: 'user_id' });
      if (userId !== viewer.id) {
        demand(viewer, 'users', 'read');
        await readRecord(reading(app, viewer), tableSource(user), userId);
      }
      return permissionsOf(reading(app, viewer), userId);
    },
  }),
);

builder.subscriptionField('tables_changed', (t) =>
  t.stringList({
    description: 'The names of the tables that changed, so that a console knows what to fetch again.',
    extensions: allow('orders', 'read'),
    subscribe: (_root, _args, { feeds, drop }) => feeds.tables.watch(drop, (names) => names),
    resolve: (names: string[]) => names,
  }),
);

import type { GraphQLField, GraphQLFieldResolver } from 'graphql';
import { builder, type Context, checkAccess } from './builder.ts';
import './fields/account.ts';
import './fields/drivers.ts';
import './fields/orders.ts';

function guard(field: GraphQLField<unknown, Context>): void {
  const access = field.extensions.access as Parameters<typeof checkAccess>[1] | undefined;
  if (!access) throw new Error(`The GraphQL field ${field.name} has no access rule`);

  const entry = field.subscribe ? 'subscribe' : 'resolve';
  const unguarded = field[entry] as GraphQLFieldResolver<unknown, Context>;
  field[entry] = (root, args, context, info) => {
    checkAccess(context.viewer, access);
    return unguarded(root, args, context, info);
  };
}

export const schema = builder.toSchema();

for (const root of [schema.getQueryType(), schema.getSubscriptionType()]) {
  Object.values(root?.getFields() ?? {}).forEach(guard);
}

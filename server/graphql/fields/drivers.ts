import { idsOf } from '../../../domain/collections/lists.ts';
import type { DriverPosition, LiveDriver } from '../../../domain/dispatch/drivers.ts';
import { isAnyOf } from '../../db/expressions.ts';
import { liveDrivers } from '../../modules/dispatch/drivers/liveDrivers.ts';
import { inScope } from '../../modules/platform/records/scope.ts';
import { allow } from '../../modules/platform/routes/route.ts';
import { reading } from '../../modules/platform/work/work.ts';
import { builder, type Context, PointType } from '../builder.ts';

const DriverType = builder.objectRef<LiveDriver>('Driver').implement({
  fields: (t) => ({
    id: t.exposeInt('id'),
    name: t.exposeString('name'),
    mobile: t.exposeString('mobile', { nullable: true }),
    transport_type: t.exposeString('transport_type', { nullable: true }),
    city_id: t.exposeInt('city_id', { nullable: true }),
    way_point_id: t.exposeInt('way_point_id', { nullable: true }),
    service_area_ids: t.exposeIntList('service_area_ids'),
    clocked_in_at: t.exposeString('clocked_in_at', { nullable: true }),
    break_until: t.exposeString('break_until', { nullable: true }),
    location: t.expose('location', { type: PointType, nullable: true }),
    recorded_at: t.exposeString('recorded_at', { nullable: true }),
  }),
});

const PositionType = builder.objectRef<DriverPosition>('DriverPosition').implement({
  fields: (t) => ({
    id: t.exposeInt('id'),
    location: t.expose('location', { type: PointType }),
    recorded_at: t.exposeString('recorded_at'),
  }),
});

async function visiblePositions(
  { app, viewer }: Context,
  positions: DriverPosition[],
): Promise<DriverPosition[]> {
  if (!viewer.areaIds) return positions;
  const drivers = app.db
    .selectFrom('users')
    .select('id')
    .where(isAnyOf('id', idsOf(positions)));
  const seen = new Set((await drivers.where(inScope(viewer, 'users')).execute()).map(({ id }) => id));
  return positions.filter(({ id }) => seen.has(id));
}

builder.queryField('live_drivers', (t) =>
  t.field({
    type: [DriverType],
    extensions: allow('board', 'read'),
    resolve: (_root, _args, { app, viewer }) => liveDrivers(reading(app, viewer)),
  }),
);

builder.subscriptionField('drivers_moved', (t) =>
  t.field({
    type: [PositionType],
    extensions: allow('board', 'read'),
    subscribe: (_root, _args, context) =>
      context.feeds.positions.watch(context.drop, (positions) => visiblePositions(context, positions)),
    resolve: (positions: DriverPosition[]) => positions,
  }),
);

import SchemaBuilder from '@pothos/core';
import { GraphQLError } from 'graphql';
import { can } from '../../domain/access/policy.ts';
import type { Point } from '../../domain/geo/points.ts';
import type { App } from '../modules/platform/work/app.ts';
import type { Viewer } from '../modules/platform/work/viewer.ts';
import type { Feeds } from './feeds.ts';

export interface Context {
  app: App;
  feeds: Feeds;
  viewer: Viewer;
  /** Aborted once the caller has gone. */
  signal: AbortSignal;
  /** Cuts off a subscriber who does not keep up. */
  drop: () => void;
}

export const builder = new SchemaBuilder<{
  Context: Context;
  DefaultFieldNullability: false;
  Scalars: { JSON: { Input: unknown; Output: unknown } };
}>({ defaultFieldNullability: false });

builder.scalarType('JSON', { serialize: (value) => value });
builder.queryType();
builder.subscriptionType();

export const PointType = builder.objectRef<Point>('Point').implement({
  fields: (t) => ({ lat: t.exposeFloat('lat'), lng: t.exposeFloat('lng') }),
});

export function checkAccess(viewer: Viewer, access: { subject: string; action: string }): void {
  if (!can(viewer.role, access.subject, access.action)) throw new GraphQLError('forbidden');
}

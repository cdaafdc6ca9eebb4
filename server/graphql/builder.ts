import SchemaBuilder from '@pothos/core';
import { GraphQLError } from 'graphql';
import { type Action, can, type Subject } from '../../domain/access.ts';
import type { Point } from '../../domain/geo.ts';
import type { App } from '../app.ts';
import type { Viewer } from '../viewer.ts';
import type { Feeds } from './feeds.ts';

export interface Context {
  app: App;
  feeds: Feeds;
  viewer: Viewer;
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

/** A root field's `extensions`. The schema does not build with a root field that has none. */
export function allow<S extends Subject>(
  subject: S,
  action: Action<S>,
): { access: { subject: string; action: string } } {
  return { access: { subject, action } };
}

export function checkAccess(viewer: Viewer, access: { subject: string; action: string }): void {
  if (!can(viewer.role, access.subject, access.action)) throw new GraphQLError('forbidden');
}

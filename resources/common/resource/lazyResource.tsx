import { lazy, type ReactElement, useMemo } from 'react';
import {
  Resource,
  ResourceDefinitionContext,
  type ResourceProps,
  useResourceDefinitionContext,
} from 'react-admin';
import { Route } from 'react-router';
import { withLateTexts } from '../layout/lateTexts.ts';

/** A resource's pages, which see its whole definition. */
function Pages({ resource }: { resource: ResourceProps }): ReactElement {
  const known = useResourceDefinitionContext();
  const context = useMemo(
    () => ({
      ...known,
      definitions: { ...known.definitions, [resource.name]: Resource.registerResource(resource) },
    }),
    [known, resource],
  );
  return (
    <ResourceDefinitionContext value={context}>
      <Resource {...resource} />
    </ResourceDefinitionContext>
  );
}

/** A resource whose code is fetched when it is first opened. Other pages know only that its records can be linked to. */
export function lazyResource(name: string, load: () => Promise<ResourceProps>): ResourceProps {
  const Loaded = lazy(async () => {
    const resource = await withLateTexts(load());
    return { default: () => <Pages resource={resource} /> };
  });
  return { name, hasCreate: true, hasEdit: true, children: <Route path="*" element={<Loaded />} /> };
}

import type { ReactNode } from 'react';
import { useCitiesQuery } from '../../../dataProviders/cities.ts';
import { Loaded } from './Loaded.tsx';

/** For a page about one city: progress or the failure until the cities are read, and then its children. */
export function AwaitCities({ children }: { children?: ReactNode }): ReactNode {
  return <Loaded query={useCitiesQuery()}>{() => children}</Loaded>;
}

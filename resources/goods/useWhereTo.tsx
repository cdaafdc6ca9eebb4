import { lazy, type ReactNode, Suspense, useState } from 'react';
import { errorBodyOf } from '../../dataProviders/http.ts';
import type { WhereToProps } from './WhereToDialog.tsx';

const WhereToDialog = lazy(() => import('./WhereToDialog.tsx'));

/** By the code of a refusal. */
const OWNERS: Record<string, WhereToProps['owner'] | undefined> = {
  driver_has_work: 'users',
  driver_has_route: 'users',
  site_in_use: 'places',
  warehouse_in_use: 'places',
  company_in_use: 'companies',
};

interface WhereTo {
  dialog: ReactNode;
  /** Asks, if the record's work in hand is why it was refused, and then has `finish` try again. Gives whether it asked. */
  askAfter: (
    error: unknown,
    record: { id?: unknown; city_id?: number | null },
    finish: () => Promise<unknown>,
  ) => boolean;
}

/** For a removal that may be refused because of work in hand. */
export function useWhereTo(): WhereTo {
  const [asked, setAsked] = useState<Omit<WhereToProps, 'onClose'>>();
  return {
    dialog: asked && (
      <Suspense>
        <WhereToDialog {...asked} onClose={() => setAsked(undefined)} />
      </Suspense>
    ),
    askAfter(error, { id, city_id }, finish) {
      const owner = OWNERS[errorBodyOf(error).code ?? ''];
      if (owner) setAsked({ owner, id: Number(id), cityId: city_id, finish });
      return owner !== undefined;
    },
  };
}

import { useQuery } from '@tanstack/react-query';
import { FEATURES, isFeature } from '../domain/firm/features.ts';
import { call } from './http.ts';

/** Cash comes with orders, which change too often to follow. */
const MINUTE = 60_000;

interface Features {
  /** True of anything that is no feature, as every firm has that. */
  uses: (name: string | undefined) => boolean;
  isPending: boolean;
}

/** What the firm uses, of the things that many do without. If the server cannot say, nothing is put away. */
export function useFeatures(): Features {
  const { data, failureCount } = useQuery({
    queryKey: ['features_in_use'],
    queryFn: () => call('GET /features_in_use'),
    meta: { tables: [...FEATURES, 'places', 'shop_notices'] },
    staleTime: MINUTE,
    refetchInterval: MINUTE,
    retryOnMount: false,
  });
  const used = data ?? (failureCount > 0 ? FEATURES : undefined);
  return { uses: (name) => !isFeature(name) || Boolean(used?.includes(name)), isPending: !used };
}

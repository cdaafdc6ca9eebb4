import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactElement, Suspense } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import { storedSession } from '../../dataProviders/session.ts';
import type { SetUpCounts } from '../../domain/firm/setUp.ts';
import { withLateTexts } from '../../resources/common/layout/lateTexts.ts';
import { Page } from '../../resources/common/layout/Page.tsx';
import { Today } from './home/Today.tsx';

const SecretsNotice = lazy(() => import('./health/SecretsNotice.tsx'));
const SetUp = lazy(() => withLateTexts(import('./setUp/SetUp.tsx')));

/** A firm that has delivered and booked again, or has a day's worth of orders, needs no leading. */
const isNew = ({ orders, delivered, cancelled }: SetUpCounts): boolean =>
  orders <= 10 && (delivered === 0 || orders - cancelled <= 1);

/** The path to a new firm's first delivery, and the day so far once there is an order. */
export function Home(): ReactElement {
  const translate = useTranslate();
  const [isPutAway, setPutAway] = useStore('home.set_up_hidden', false);
  const { data, isLoading } = useQuery({
    queryKey: ['set_up'],
    queryFn: () => call('GET /set_up'),
    enabled: mayI('cities', 'create') && !isPutAway,
    refetchInterval: ({ state }) => state.data && isNew(state.data) && state.data.delivered === 0 && 2000,
    gcTime: 0,
  });
  const counts = !isPutAway && data && isNew(data) ? data : undefined;
  const hasOrders = !counts || counts.orders > 0;
  return (
    <Page title={translate('home.hello', { name: storedSession()?.first_name })}>
      <Suspense>
        {counts && <SetUp counts={counts} onHide={hasOrders ? () => setPutAway(true) : undefined} />}
      </Suspense>
      <Suspense>{mayI('health', 'edit') && <SecretsNotice />}</Suspense>
      {!isLoading && hasOrders && <Today />}
    </Page>
  );
}

import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactElement, Suspense } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import { storedSession } from '../../dataProviders/session.ts';
import { SET_UP_STEPS } from '../../domain/firm/network.ts';
import { Page } from '../../resources/common/layout/Page.tsx';
import { Checklist } from './home/Checklist.tsx';
import { Today } from './home/Today.tsx';

const SecretsNotice = lazy(() => import('./health/SecretsNotice.tsx'));

/** The set-up checklist until it is done or put away, and the day so far once there is an order. */
export function Home(): ReactElement {
  const translate = useTranslate();
  const [isPutAway, setPutAway] = useStore('home.checklist_hidden', false);
  const { data: counts, isLoading } = useQuery({
    queryKey: ['set_up'],
    queryFn: () => call('GET /set_up'),
    enabled: mayI('cities', 'create') && !isPutAway,
    meta: { tables: SET_UP_STEPS.filter((step) => step !== 'orders' && step !== 'maps') },
    gcTime: 0,
  });
  const toDo = !isPutAway && counts && SET_UP_STEPS.some((step) => counts[step] === 0) ? counts : undefined;
  const hasOrders = !toDo || toDo.orders > 0;
  return (
    <Page title={translate('home.hello', { name: storedSession()?.first_name })}>
      <Suspense>{mayI('health', 'edit') && <SecretsNotice />}</Suspense>
      {toDo && <Checklist counts={toDo} onHide={hasOrders ? () => setPutAway(true) : undefined} />}
      {!isLoading && hasOrders && <Today />}
    </Page>
  );
}

import { useQuery } from '@tanstack/react-query';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import type { LiveOrder } from '../../domain/dispatch/board.ts';
import { useFormat } from '../../src/ui/format.ts';

/** Drivers clock in and finish without the order changing. */
const REFRESH_MILLISECONDS = 5000;

/** Words for why an order has no driver yet. Empty if it is not waiting, or the user does not dispatch. */
export function useWait({ id, status, time_zone }: LiveOrder): string {
  const translate = useTranslate();
  const format = useFormat();
  const enabled = (status === 'open' || status === 'dispatching') && mayI('orders', 'dispatch');
  const { data: wait } = useQuery({
    queryKey: ['order', id, 'wait'],
    queryFn: () => call('GET /orders/{id}/wait', { params: { id } }),
    refetchInterval: REFRESH_MILLISECONDS,
    enabled,
  });
  if (!enabled || !wait) return '';
  const { reason, at, drivers, obstacles } = wait;
  return translate(reason === 'all_busy' && at ? 'wait.all_busy_until' : `wait.${reason}`, {
    time: at && format.moment(at, time_zone),
    drivers: drivers?.join(', '),
    obstacles: obstacles?.map((each) => translate(`errors.field.obstacle_${each}`)).join(' · '),
  });
}

import { Typography } from '@mui/material';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { WorkInHand } from '../../domain/dispatch/workInHand.ts';
import { Loaded } from '../common/layout/Loaded.tsx';
import { ParcelsTable } from './ParcelsTable.tsx';

/** Whose unfinished work it is. */
export interface WorkOf {
  owner: 'users' | 'runs' | 'places' | 'companies';
  id: number;
}

export const fetchWorkInHand = ({ owner, id }: WorkOf): Promise<WorkInHand> =>
  call(`GET /${owner}/{id}/work_in_hand`, { params: { id } });

export const useWorkInHand = (of: WorkOf): UseQueryResult<WorkInHand> =>
  useQuery({
    queryKey: ['orders', 'in_hand', of.owner, of.id],
    queryFn: () => fetchWorkInHand(of),
    enabled: of.id > 0,
    gcTime: 0,
  });

export function WorkInHandTable(of: WorkOf): ReactElement {
  const translate = useTranslate();
  return (
    <Loaded query={useWorkInHand(of)}>
      {({ count, orders, given_up }) => (
        <>
          <ParcelsTable orders={orders} givenUp={given_up} />
          {count > orders.length && (
            <Typography>{translate('goods.more', { count: count - orders.length })}</Typography>
          )}
        </>
      )}
    </Loaded>
  );
}

import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { sum } from '../../../domain/collections/lists.ts';
import { hasEnded, ORDER_STATUSES } from '../../../domain/orders/lifecycle.ts';
import { listPath } from '../../../resources/common/layout/Figures.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { useShops } from '../../../resources/shops/useShops.ts';
import { useNow } from '../../ui/useNow.ts';
import { LinkRow } from './LinkRow.tsx';

const UNDER_WAY = ORDER_STATUSES.filter(
  (status) => !hasEnded(status) && status !== 'on_hold' && status !== 'queued',
);

interface Problem {
  label: string;
  /** Undefined until it is known. */
  count: number | undefined;
  to: string;
}

function useOrders(label: string, filter: object): Problem {
  const query = { filter: { live: true, ...filter }, pagination: { page: 1, perPage: 1 } };
  const { total } = useGetList('orders', query, { placeholderData: (last) => last });
  return { label, count: total, to: listPath('orders', filter) };
}

/** A merchant's orders that are not going as booked, of any day. */
export function Problems(): ReactElement {
  const translate = useTranslate();
  const now = useNow(60);
  const unplaced = useOrders('merchant.unplaced', { located: false });
  const { data: shops } = useShops();
  const waiting = shops && sum(shops.map((shop) => shop.waiting));
  const problems = [
    ...(mayI('shops', 'read')
      ? [{ label: 'merchant.shop_waiting', count: waiting, to: '/admin/shops' }]
      : []),
    useOrders('merchant.held', { status: 'on_hold' }),
    mayI('orders', 'edit') ? { ...unplaced, to: '/admin/orders/pins' } : unplaced,
    { ...useOrders('home.late', { deadline_at_lte: now, status: UNDER_WAY }), to: listPath('orders', {}) },
  ];
  return (
    <Panel title={translate('merchant.problems')}>
      <div>
        {problems.map(({ label, count, to }) =>
          count ? (
            <LinkRow key={label} to={to} text={translate(label)} figure={String(count)} isAlarm />
          ) : null,
        )}
        {problems.every(({ count }) => count === 0) && (
          <Typography color="textSecondary">{translate('merchant.no_problems')}</Typography>
        )}
      </div>
    </Panel>
  );
}

import { Box, Button, Card, Chip, Link, Typography } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink, useSearchParams } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import type { Shop, ShopOrder } from '../../domain/booking/shops.ts';
import { canOverrule, SHOP_ORDERS_A_PAGE } from '../../domain/booking/shops.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { MendDialog } from './MendDialog.tsx';
import { LOOK_AGAIN, SHOP_OUTCOME } from './useShops.ts';
import { Why } from './Why.tsx';

type Props = { shop: Shop; order: ShopOrder };

const FILTERS = ['all', 'waiting', 'skipped', 'set_aside'] as const;

function Buttons({ shop, order }: Props): ReactNode {
  const translate = useTranslate();
  const { state, reason, fields, id } = order;
  const setAside = useCommand(
    () => call('PUT /shop_orders/{id}/set_aside', { params: { id } }),
    SHOP_OUTCOME,
  );
  if (state === 'booked' || !fields || (reason && !canOverrule(reason))) return null;
  const isOpen = state === 'waiting' || state === 'new';
  return (
    <Box sx={{ display: 'flex', gap: 1, flex: 'none' }}>
      {isOpen && (
        <Button size="small" color="secondary" loading={setAside.isPending} onClick={() => setAside.mutate()}>
          {translate('shops.set_aside')}
        </Button>
      )}
      <DialogButton
        label={state === 'waiting' ? 'shops.mend' : 'shops.book_anyway'}
        variant={state === 'waiting' ? 'contained' : 'text'}
        dialog={(onClose) => <MendDialog shop={shop} order={order} onClose={onClose} />}
      />
    </Box>
  );
}

function WrittenBack({
  order: { written, write_error: cause, write_due_at },
}: Pick<Props, 'order'>): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  if (!cause)
    return (
      written && translate(`shops.written.${['delivered', 'cancelled'].includes(written) ? written : 'link'}`)
    );
  return (
    <Typography variant="inherit" component="span" color="error">
      {write_due_at
        ? translate('shops.write_again', { cause, time: format.moment(write_due_at) })
        : translate('shops.write_given_up', { cause })}
    </Typography>
  );
}

function OrderLine({ shop, order }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { fields, order_id, order_status, state } = order;
  const buyer = [[fields?.first_name, fields?.last_name].filter(Boolean).join(' '), fields?.address_line_1]
    .filter(Boolean)
    .join(', ');
  const title = [buyer, order.number].filter(Boolean).join(' · ');
  return (
    <Box
      component="li"
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        gap: 1,
        py: 1,
        borderTop: 1,
        borderColor: 'divider',
      }}
    >
      <Box sx={{ flex: '1 1 220px', minWidth: 0, overflowWrap: 'anywhere' }}>
        {order_id ? (
          <Link component={RouterLink} to={`/admin/orders/${order_id}`}>
            {title}
          </Link>
        ) : (
          title
        )}
        <Typography
          variant="body2"
          component="span"
          color="textSecondary"
          sx={{ ml: 1, whiteSpace: 'nowrap' }}
        >
          {format.moment(order.heard_at)}
        </Typography>
        <Typography variant="body2" component="div" color={state === 'waiting' ? 'error' : 'textSecondary'}>
          {order_id && !order.reason ? <WrittenBack order={order} /> : <Why order={order} />}
        </Typography>
      </Box>
      <Buttons shop={shop} order={order} />
      {order_status ? (
        <StatusChip status={order_status} />
      ) : (
        state !== 'waiting' && <Chip size="small" label={translate(`shops.states.${state}`)} />
      )}
    </Box>
  );
}

export function OrdersTab({ shop }: { shop: Shop }): ReactElement {
  const translate = useTranslate();
  const [search, setSearch] = useSearchParams();
  const [first] = useState<(typeof FILTERS)[number]>(shop.waiting > 0 && !shop.paused ? 'waiting' : 'all');
  const filter = FILTERS.find((name) => name === search.get('show')) ?? first;
  const page = Number(search.get('page')) || 1;
  const query = useQuery({
    queryKey: ['shops', shop.id, 'orders', filter, page],
    queryFn: () =>
      call('GET /shops/{id}/orders', {
        params: { id: shop.id },
        query: { page, state: filter === 'all' ? undefined : filter },
      }),
    placeholderData: keepPreviousData,
    ...LOOK_AGAIN,
  });
  const turn = (label: string, to: number, isPossible: boolean): ReactNode =>
    isPossible && (
      <Button size="small" onClick={() => setSearch({ show: filter, page: String(to) })}>
        {translate(label)}
      </Button>
    );
  return (
    <Card sx={{ maxWidth: 880, p: 2, pb: 1 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, mb: 1.5 }}>
        {FILTERS.map((name) => (
          <Chip
            key={name}
            label={
              translate(`shops.states.${name}`) +
              (name === 'waiting' && shop.waiting > 0 && !shop.paused ? ` (${shop.waiting})` : '')
            }
            color={name === filter ? 'primary' : 'default'}
            aria-pressed={name === filter}
            onClick={() => setSearch({ show: name })}
          />
        ))}
      </Box>
      <Loaded query={query}>
        {(orders) => (
          <>
            {orders.length === 0 && (
              <EmptyState text={translate(filter === 'all' ? 'shops.no_orders' : 'shops.none_such')} />
            )}
            <Box component="ul" sx={{ m: 0, p: 0 }}>
              {orders.map((order) => (
                <OrderLine key={order.id} shop={shop} order={order} />
              ))}
            </Box>
            {turn('shops.newer', page - 1, page > 1)}
            {turn('shops.older', page + 1, orders.length === SHOP_ORDERS_A_PAGE)}
          </>
        )}
      </Loaded>
    </Card>
  );
}

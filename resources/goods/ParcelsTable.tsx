import { Box, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { groupBy } from '../../domain/collections/lists.ts';
import type { GivenUp, OrderWithParcels } from '../../domain/dispatch/workInHand.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { orderPath } from '../orders/wordsOf.ts';

/** An order's parcels, a line for each holder. */
function Holders({ order: { parcels, taker_name } }: { order: OrderWithParcels }): ReactElement {
  const translate = useTranslate();
  const whereIs = ({ holder, holder_name: name }: OrderWithParcels['parcels'][number]): string =>
    translate(name ? `goods.holders.${holder}` : `orders.holders.${holder}`, { name });
  return (
    <>
      {[...groupBy(parcels, whereIs)].map(([where, held]) => (
        <div key={where}>
          {where}
          <Typography variant="caption" component="div" color="textSecondary">
            {held.map(({ barcode }) => barcode).join(', ')}
          </Typography>
        </div>
      ))}
      {taker_name && (
        <Typography variant="caption" component="div" color="primary">
          {translate('goods.taker', { name: taker_name })}
        </Typography>
      )}
    </>
  );
}

const orderLink = (id: number, number: string): ReactElement => (
  <Link component={RouterLink} to={orderPath(id)} variant="caption" sx={{ display: 'block' }}>
    {number}
  </Link>
);

interface Props {
  orders: readonly OrderWithParcels[];
  givenUp?: readonly GivenUp[];
  maxHeight?: number;
}

/** Orders with where each of their parcels is. */
export function ParcelsTable({ orders, givenUp = [], maxHeight = 280 }: Props): ReactNode {
  const translate = useTranslate();
  const rows = [
    ...orders.map((order) => [
      <div key="order">
        {order.address_line_1}
        {orderLink(order.id, order.number)}
      </div>,
      <StatusChip key="status" status={order.status} />,
      <Holders key="parcels" order={order} />,
    ]),
    ...givenUp.map(({ order_id, number, barcodes }) => [
      orderLink(order_id, number),
      translate('goods.replaced'),
      barcodes,
    ]),
  ];
  if (rows.length === 0) return null;
  return (
    <Box
      sx={{ maxHeight, overflow: 'auto', mb: 1, '& td': { verticalAlign: 'top' }, '& td, & th': { px: 1 } }}
    >
      <PlainTable headings={['fields.order_id', 'fields.status', 'orders.parcels']} rows={rows} />
    </Box>
  );
}

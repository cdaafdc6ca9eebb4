import { Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { fetchDriverOptions } from '../../../dataProviders/dispatch.ts';
import { call } from '../../../dataProviders/http.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';

/** Puts an order on the marketplace, or takes it off. */
export function MarketplaceDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const way = order.marketplace ? 'disable' : 'enable';
  const { data: drivers } = useQuery({
    queryKey: ['order', order.id, 'drivers'],
    queryFn: () => fetchDriverOptions(order.id),
  });
  return (
    <CommandDialog
      title="marketplace.title"
      action={`marketplace.${way}.action`}
      done={`marketplace.${way}.done`}
      failed="marketplace.failed"
      changes={['orders']}
      command={() => call(`PUT /orders/{id}/${way}_marketplace`, { params: { id: order.id } })}
      onClose={onClose}
    >
      <Explanation text={`marketplace.${way}.help`} />
      {drivers && (
        <Typography>
          {translate('marketplace.reach', {
            count: drivers.filter(({ obstacles }) => obstacles.length === 0).length,
            pay: format.money(order.price_for_driver ?? 0, order.currency),
          })}
        </Typography>
      )}
    </CommandDialog>
  );
}

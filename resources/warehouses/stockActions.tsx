import { Button, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { AutocompleteArrayInput, ReferenceArrayInput, useStore, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import { type Stock, throwRefusals } from '../../dataProviders/planning.ts';
import type { Order } from '../../domain/entities/order.ts';
import { NEEDED } from '../common/forms/needed.ts';
import { CityTimeInput } from '../common/inputs/CityTimeInput.tsx';
import { ResolutionInputs } from '../orders/dialogs/ResolutionInputs.tsx';
import { DialogAction } from '../runs/DialogAction.tsx';

interface EndProps {
  type: 'complete' | 'cancel';
  warehouseId: number;
  orders: Stock['orders'];
  /** If not, only a cutoff says which are meant. */
  areTicked: boolean;
  zone: string;
}

export function EndButton({ type, warehouseId, orders, areTicked, zone }: EndProps): ReactElement {
  const translate = useTranslate();
  const order_ids = orders.map(({ id }) => id);
  return (
    <DialogAction
      label={`orders.${type}.action`}
      look={{ color: 'secondary' }}
      failed="resources.warehouses.update_failed"
      done="common.saved"
      command={(fields) =>
        call(`POST /warehouses/{id}/manual_${type}`, {
          params: { id: warehouseId },
          body: { ...fields, order_ids },
        }).then(throwRefusals)
      }
    >
      <Typography sx={{ mb: 1 }}>
        {translate(areTicked ? 'warehouses.end_help' : 'warehouses.end_by_cutoff', { count: orders.length })}
      </Typography>
      <CityTimeInput
        source="cutoff_time"
        label="fields.cutoff_time"
        zone={zone}
        validate={areTicked ? undefined : NEEDED}
      />
      <ResolutionInputs type={type} orders={orders} />
    </DialogAction>
  );
}

const UNDELIVERED = [
  'open',
  'dispatching',
  'assigned',
  'order_arrived',
  'pickup_started',
  'pickup_arrived',
  'pickup_done',
];

export function CollectButton({ warehouseId }: { warehouseId: number }): ReactElement {
  const translate = useTranslate();
  const describe = (order: Order): string =>
    `${order.number} · ${order.company_name} · ${order.address_line_1}`;
  return (
    <DialogAction
      label="warehouses.collect"
      failed="resources.warehouses.update_failed"
      done="common.saved"
      command={({ order_ids }) =>
        call('POST /warehouses/{id}/send_through', { params: { id: warehouseId }, body: { order_ids } }).then(
          throwRefusals,
        )
      }
    >
      <Typography sx={{ mb: 1 }}>{translate('warehouses.collect_help')}</Typography>
      <ReferenceArrayInput
        source="order_ids"
        reference="orders"
        filter={{ live: true, status: UNDELIVERED, via_place_id: null }}
      >
        <AutocompleteArrayInput label="runs.orders" optionText={describe} validate={NEEDED} />
      </ReferenceArrayInput>
    </DialogAction>
  );
}

/** Opens the import with this warehouse chosen. */
export function ImportHereButton({ warehouseId }: { warehouseId: number }): ReactNode {
  const translate = useTranslate();
  const [, setSiteId] = useStore<number | null>('importSite', null);
  if (!mayI('orders', 'create')) return null;
  return (
    <Button
      variant="outlined"
      size="small"
      component={Link}
      to="/admin/orders/import"
      onClick={() => setSiteId(warehouseId)}
    >
      {translate('import.title')}
    </Button>
  );
}

import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput, useGetOne, useNotify, useTranslate } from 'react-admin';
import { type FieldValues, useWatch } from 'react-hook-form';
import { call } from '../../dataProviders/http.ts';
import { throwRefusals } from '../../dataProviders/planning.ts';
import { idsOf } from '../../domain/collections/lists.ts';
import type { Place } from '../../domain/entities/place.ts';
import { hasEnded } from '../../domain/orders/lifecycle.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { NEEDED } from '../common/forms/needed.ts';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { DriverInput } from '../runs/driverActions.tsx';
import type { WorkOf } from './WorkInHandTable.tsx';
import { fetchWorkInHand, WorkInHandTable } from './WorkInHandTable.tsx';

const WAYS = {
  users: ['hand_over', 'take_back'],
  places: ['merge', 'cancel'],
  companies: ['cancel'],
} as const;

export interface WhereToProps {
  owner: keyof typeof WAYS;
  id: number;
  /** A driver's. Only those who work there are offered. */
  cityId?: number | null;
  /** What the work stood in the way of. It is done as soon as none is left. */
  finish?: () => Promise<unknown>;
  onClose: () => void;
}

function TargetInput({ id }: { id: number }): ReactElement | null {
  const { data: site } = useGetOne<Place>('places', { id });
  if (!site) return null;
  const alike = site.warehouse ? { warehouse: true } : { company_id: site.company_id };
  return (
    <PickInput
      source="target_id"
      label="warehouses.merge_into"
      target="places"
      validate={NEEDED}
      filter={{ ...alike, city_id: site.city_id, id_neq: id }}
    />
  );
}

function WayInputs({ id, cityId = null }: Pick<WhereToProps, 'id' | 'cityId'>): ReactElement {
  const way = useWatch({ name: 'way' });
  return (
    <>
      <Typography variant="body2" color="textSecondary" sx={{ my: 1 }}>
        {useTranslate()(`goods.help.${way}`)}
      </Typography>
      {way === 'hand_over' && <DriverInput run={{ user_id: id, city_id: cityId }} many />}
      {way === 'merge' && <TargetInput id={id} />}
    </>
  );
}

/** A company's shared warehouse has other companies' orders, and those are not cancelled with it. */
async function cancelOrders({ owner, id }: WorkOf): Promise<void> {
  const { orders } = await fetchWorkInHand({ owner, id });
  const own = orders.filter(
    ({ status, company_id }) => !hasEnded(status) && (owner !== 'companies' || company_id === id),
  );
  if (own.length > 0)
    await call('PUT /orders/any/batch_cancel', { body: { orders: idsOf(own) } }).then(throwRefusals);
}

function sendOn({ owner, id }: WorkOf, { way, user_ids, target_id }: FieldValues): Promise<unknown> {
  const params = { id };
  if (way === 'hand_over') return call('POST /users/{id}/hand_over', { params, body: { user_ids } });
  if (way === 'take_back') return call('POST /users/{id}/take_back', { params });
  if (way === 'cancel') return cancelOrders({ owner, id });
  return call('POST /warehouses/merge', {
    body: { original_warehouse_id: id, target_warehouse_id: target_id },
  });
}

/** Shows all that a driver, site or company has in hand, asks where it goes, and sends it there. */
export default function WhereToDialog({ owner, id, cityId, finish, onClose }: WhereToProps): ReactElement {
  const notify = useNotify();
  const choices = WAYS[owner].map((way) => ({ id: way, name: `goods.ways.${way}` }));
  async function command(values: FieldValues): Promise<void> {
    await sendOn({ owner, id }, values);
    const { count, run_ids, given_up } = await fetchWorkInHand({ owner, id });
    if (!finish) notify('common.saved', { type: 'success' });
    else if (count + run_ids.length + given_up.length === 0) await finish();
    else notify('goods.not_yet', { type: 'warning', autoHideDuration: 15_000 });
  }
  return (
    <CommandDialog
      title="goods.where_to"
      action="ra.action.confirm"
      failed="common.update_failed"
      changes={['orders', 'runs', 'tickets']}
      defaultValues={{ way: WAYS[owner][0] }}
      {...{ command, onClose }}
    >
      {finish && <Explanation text="goods.in_the_way" />}
      <WorkInHandTable {...{ owner, id }} />
      <RadioButtonGroupInput source="way" label={false} helperText={false} choices={choices} row={false} />
      <WayInputs {...{ id, cityId }} />
    </CommandDialog>
  );
}

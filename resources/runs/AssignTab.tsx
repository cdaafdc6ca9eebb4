import { Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { BooleanInput, DataTable, ListBase, RadioButtonGroupInput, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { RunOffer } from '../../domain/dispatch/planning.ts';
import { type Order, order as orderEntity } from '../../domain/entities/order.ts';
import { WAITING_STATUSES } from '../../domain/orders/lifecycle.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { NEEDED } from '../common/forms/needed.ts';
import { Loaded } from '../common/layout/Loaded.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { FieldColumn, RecordTable } from '../common/lists/RecordTable.tsx';
import { DialogAction } from './DialogAction.tsx';
import { useRunName } from './useRunName.ts';

/** The routes that could take the order, the cheapest first. */
function RouteChoice({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const nameOf = useRunName();
  const offers = useQuery({
    queryKey: ['run_offers', order.id],
    queryFn: () =>
      call('GET /orders/{id}/runs', { params: { id: order.id }, query: { with_queued: 'true' } }),
    gcTime: 0,
  });
  const describe = ({
    run_id: id,
    route_alias,
    driver_name,
    added_seconds,
    added_late_seconds: late,
  }: RunOffer): string =>
    [
      nameOf({ id, route_alias }),
      driver_name ?? translate('resources.runs.choices.created'),
      `≈ +${format.duration(Math.max(0, added_seconds))}`,
      late > 0 && translate('planning.late_by', { time: format.duration(late) }),
    ]
      .filter(Boolean)
      .join(' · ');
  return (
    <Loaded query={offers}>
      {(found) => {
        const choices = found.map((offer) => ({ id: offer.run_id, name: describe(offer) }));
        if (choices.length === 0) return <Typography>{translate('runs.no_taker')}</Typography>;
        return (
          <RadioButtonGroupInput
            source="run_id"
            label="runs.title"
            row={false}
            choices={choices}
            translateChoice={false}
            defaultValue={choices[0]?.id}
            validate={NEEDED}
          />
        );
      }}
    </Loaded>
  );
}

/** The orders that wait on no route, each ready to be put in the cheapest place on one. */
export function AssignTab(): ReactElement {
  return (
    <ListBase
      resource="orders"
      filter={{ live: true, status: WAITING_STATUSES, run_id: null }}
      sort={{ field: 'deadline_at', order: 'ASC' }}
      perPage={25}
      storeKey={false}
      disableSyncWithLocation
    >
      <ListFilters entity={orderEntity} names={['company_id', 'place_id']} />
      <RecordTable entity={orderEntity} empty="runs.nothing_waits">
        <FieldColumn entity={orderEntity} name="number" />
        <DataTable.Col
          source="status"
          label="fields.status"
          render={({ status }: Order) => <StatusChip status={status} />}
        />
        {['place_id', 'address_line_1', 'deadline_at'].map((name) => (
          <FieldColumn key={name} entity={orderEntity} name={name} />
        ))}
        <DataTable.Col
          label="runs.title"
          render={(order: Order) => (
            <DialogAction
              label="runs.put_on_route"
              done="common.saved"
              command={({ run_id, force }) =>
                call('POST /stops', { body: { run_id, force, order: order.id } })
              }
            >
              <RouteChoice order={order} />
              <BooleanInput source="force" label="plans.past_limits" helperText={false} />
            </DialogAction>
          )}
        />
      </RecordTable>
    </ListBase>
  );
}

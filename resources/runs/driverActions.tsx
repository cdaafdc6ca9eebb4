import { Typography } from '@mui/material';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { AutocompleteArrayInput, AutocompleteInput, BooleanInput, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { RunDriver } from '../../domain/dispatch/runs.ts';
import type { Run } from '../../domain/entities/run.ts';
import { useFormat } from '../../src/ui/format.ts';
import { NEEDED } from '../common/forms/needed.ts';
import { WorkInHandTable } from '../goods/WorkInHandTable.tsx';
import { DialogAction } from './DialogAction.tsx';

export function useRunDrivers(): UseQueryResult<RunDriver[]> {
  return useQuery({
    queryKey: ['runs', 'drivers'],
    queryFn: () => call('GET /runs/drivers'),
    meta: { tables: ['runs', 'users', 'driver_states'] },
  });
}

/** With no city, drivers of any are offered. */
export function DriverInput({
  run,
  many,
}: {
  run: { user_id: number | null; city_id: number | null };
  many?: boolean;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { data = [] } = useRunDrivers();
  const describe = ({
    name,
    transport_type,
    capacity,
    is_clocked_in,
    is_silent,
    order_count,
  }: RunDriver): string =>
    [
      name,
      transport_type && translate(`choices.${transport_type}`),
      capacity && format.weight(capacity),
      is_clocked_in
        ? translate('runs.orders_count', { smart_count: order_count })
        : translate('runs.clocked_out'),
      is_silent && translate('risks.driver_silent'),
    ]
      .filter(Boolean)
      .join(' · ');
  const choices = data
    .filter(({ id, city_id }) => id !== run.user_id && (!city_id || !run.city_id || city_id === run.city_id))
    .map((driver) => ({ id: driver.id, name: describe(driver) }));
  const input = { choices, validate: NEEDED, translateChoice: false, noOptionsText: 'runs.no_drivers' };
  return many ? (
    <AutocompleteArrayInput
      source="user_ids"
      label={translate('people.drivers', { smart_count: 2 })}
      {...input}
    />
  ) : (
    <AutocompleteInput source="user_id" label="tabs.driver" {...input} />
  );
}

/** What can be done about a run's driver, as it stands. */
export function DriverButtons({ run }: { run: Run }): ReactElement {
  const translate = useTranslate();
  const params = { id: run.id };
  if (!run.user_id) {
    return (
      <>
        <DialogAction
          label="runs.invite"
          command={({ user_id }) => call('POST /runs/{id}/invite', { params, body: { user_id } })}
        >
          <DriverInput run={run} />
        </DialogAction>
        <DialogAction
          label="runs.assign"
          look={{ variant: 'contained' }}
          command={({ user_id, force }) =>
            call('POST /runs/{id}/assign', { params, body: { user_id, force } })
          }
        >
          <DriverInput run={run} />
          <BooleanInput source="force" label="runs.force" />
        </DialogAction>
      </>
    );
  }
  return (
    <>
      {run.kind === 'planned' && run.done_count === 0 && (
        <DialogAction
          label="runs.unassign"
          command={() => call('POST /runs/{id}/assign', { params, body: { user_id: null } })}
        >
          <Typography>{translate('runs.unassign_help')}</Typography>
        </DialogAction>
      )}
      {run.released_at && (
        <DialogAction
          label="runs.hand_over"
          command={({ user_ids }) => call('POST /runs/{id}/hand_over', { params, body: { user_ids } })}
        >
          <Typography sx={{ mb: 1 }}>{translate('goods.help.hand_over')}</Typography>
          <WorkInHandTable owner="runs" id={run.id} />
          <DriverInput run={run} many />
        </DialogAction>
      )}
    </>
  );
}

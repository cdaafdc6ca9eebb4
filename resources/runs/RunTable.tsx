import { Box, Chip, LinearProgress } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { DataTable, ListBase, useListContext, useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { useCity } from '../../dataProviders/cities.ts';
import { type RunReport, run } from '../../domain/entities/run.ts';
import { localDay } from '../../domain/time/localTime.ts';
import { useFormat } from '../../src/ui/format.ts';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { FieldColumn, RecordTable } from '../common/lists/RecordTable.tsx';
import { CancelRunsButton } from './actions.tsx';
import { DriverButtons } from './driverActions.tsx';
import { useRunName } from './useRunName.ts';

export function RunProgress({ run: { drops_done, drop_count } }: { run: RunReport }): ReactElement {
  const text = useTranslate()('runs.stops_done', { done: drops_done, all: drop_count });
  return (
    <Box sx={{ minWidth: 110 }}>
      {text}
      <LinearProgress
        variant="determinate"
        value={(100 * drops_done) / (drop_count || 1)}
        aria-label={text}
        sx={{ borderRadius: 1, bgcolor: 'divider' }}
      />
    </Box>
  );
}

export function RunDay({ run: { day, released_at, ended_at } }: { run: RunReport }): ReactElement {
  const translate = useTranslate();
  return (
    <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
      {useFormat().day(day)}{' '}
      {!released_at && !ended_at && (
        <Chip size="small" variant="outlined" label={translate('plans.not_released')} />
      )}
    </Box>
  );
}

export function RunWindow({
  run: { window_start_at, window_end_at, city_id },
}: {
  run: RunReport;
}): ReactNode {
  const format = useFormat();
  const zone = useCity(city_id)?.time_zone;
  if (!window_start_at || !window_end_at) return null;
  const isOneDay = localDay(window_start_at, zone ?? 'UTC') === localDay(window_end_at, zone ?? 'UTC');
  return `${format.moment(window_start_at, zone)} – ${format[isOneDay ? 'time' : 'moment'](window_end_at, zone)}`;
}

function CancelTicked(): ReactElement {
  const { selectedIds = [], onUnselectItems } = useListContext();
  return <CancelRunsButton ids={selectedIds} onDone={() => onUnselectItems?.()} />;
}

interface Props {
  name: string;
  filter?: Record<string, unknown>;
  isOver?: boolean;
  withDriverButtons?: boolean;
}

export function RunTable({ name, filter, isOver, withDriverButtons }: Props): ReactElement {
  const nameOf = useRunName();
  const seesDrivers = mayI('orders', 'read_driver');
  return (
    <ListBase
      resource="runs"
      filter={filter}
      sort={{ field: 'id', order: 'DESC' }}
      perPage={25}
      storeKey={`runs.${name}`}
      disableSyncWithLocation={Boolean(filter)}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
        <ListFilters entity={run} names={run.filters.filter((each) => !filter || each !== 'status')} />
        <ExportButton />
      </Box>
      <RecordTable
        entity={run}
        sx={{ [ON_PHONE]: { whiteSpace: 'nowrap' } }}
        empty={filter && 'runs.none_here'}
        bulkActionButtons={!isOver && mayI('runs', 'cancel') && <CancelTicked />}
      >
        <DataTable.Col source="id" label="resources.runs.fields.route_alias" render={nameOf} />
        <DataTable.Col source="day" label="plans.day" render={(row: RunReport) => <RunDay run={row} />} />
        <FieldColumn entity={run} name="status" />
        {seesDrivers && !withDriverButtons && <FieldColumn entity={run} name="user_id" />}
        <FieldColumn entity={run} name="place_id" />
        {seesDrivers && <FieldColumn entity={run} name="way_point_id" />}
        <DataTable.Col
          source="window_start_at"
          label="planning.window"
          render={(row: RunReport) => <RunWindow run={row} />}
        />
        <DataTable.Col
          source="stop_count"
          label="runs.progress"
          render={(row: RunReport) => <RunProgress run={row} />}
        />
        <DataTable.Col
          source="alert_count"
          label="runs.alerts"
          render={({ alert_count }: RunReport) =>
            alert_count > 0 && <Chip size="small" color="error" label={alert_count} />
          }
        />
        {withDriverButtons && (
          <DataTable.Col
            label="tabs.driver"
            render={(row: RunReport) => (
              <Box sx={{ display: 'flex', gap: 1, whiteSpace: 'nowrap' }}>
                <DriverButtons run={row} />
              </Box>
            )}
          />
        )}
      </RecordTable>
    </ListBase>
  );
}

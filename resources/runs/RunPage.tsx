import { Box, Card, Chip, Link, Typography } from '@mui/material';
import { lazy, type ReactNode, Suspense } from 'react';
import { useShowController, useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { useCity } from '../../dataProviders/cities.ts';
import type { RunReport } from '../../domain/entities/run.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useLabels } from '../common/fields/labels.ts';
import { NotLoaded } from '../common/layout/Loaded.tsx';
import { Page } from '../common/layout/Page.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import {
  CancelRunsButton,
  CreateStopButton,
  EditRunButton,
  ImproveButton,
  PatternButton,
  ReleaseButton,
} from './actions.tsx';
import { DriverButtons } from './driverActions.tsx';
import { PrintButton } from './PrintButton.tsx';
import { RunReview } from './RunReview.tsx';
import { RunDay, RunProgress, RunWindow } from './RunTable.tsx';
import { ScanBox } from './ScanBox.tsx';
import { StopsTable } from './StopsTable.tsx';
import { useRunName } from './useRunName.ts';
import { useRunPart } from './useRunPart.ts';

const RunMap = lazy(() => import('./RunMap.tsx'));

function Invitations({ run }: { run: RunReport }): ReactNode {
  const translate = useTranslate();
  return useRunPart('GET /runs/{id}/invitations', run.id).data?.map(({ id, driver_name, status }) => (
    <Chip
      key={id}
      size="small"
      variant="outlined"
      label={`${driver_name}: ${translate(`runs.invitations.${status}`)}`}
    />
  ));
}

function RemovedParcels({ run }: { run: RunReport }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const zone = useCity(run.city_id)?.time_zone;
  const parcels = useRunPart('GET /runs/{id}/removed_parcels', run.id).data;
  if (!parcels?.length) return null;
  const rows = parcels.map(({ order_id, barcode, removed_at }) => [
    <Link key={barcode} component={RouterLink} to={`/admin/orders/${order_id}`}>
      {barcode}
    </Link>,
    format.moment(removed_at, zone),
  ]);
  return (
    <Panel title={translate('runs.removed_parcels')}>
      <PlainTable headings={['orders.barcode', 'runs.time']} rows={rows} />
    </Panel>
  );
}

function RunDetails({ run }: { run: RunReport }): ReactNode {
  const translate = useTranslate();
  const labels = useLabels('runs');
  const { data: stops, error } = useRunPart('GET /runs/{id}/stops', run.id);
  const isOpen = mayI('runs', 'edit') && !run.ended_at;
  const actions = (
    <>
      {run.stop_count > 0 && <PrintButton runId={run.id} />}
      {mayI('runs', 'edit') && <EditRunButton run={run} />}
      {mayI('runs', 'edit') && run.kind === 'planned' && run.drop_count > 1 && <PatternButton run={run} />}
      {isOpen && !run.released_at && <ReleaseButton run={run} />}
      {isOpen && <CancelRunsButton ids={[run.id]} />}
      {isOpen && <DriverButtons run={run} />}
    </>
  );
  const facts = [run.user_name, run.place_name, run.way_point_name, run.cancel_reason, run.cancel_info];
  return (
    <Page
      parent={{ label: translate('runs.title'), to: '/admin/runs' }}
      title={useRunName()(run)}
      badge={<Chip size="small" label={labels.choice(run.status)} />}
      actions={actions}
    >
      <Box
        sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px 24px', typography: 'body2' }}
      >
        <RunProgress run={run} />
        <RunDay run={run} />
        {run.is_pattern && <Chip size="small" variant="outlined" label={translate('fields.is_pattern')} />}
        <span>
          <RunWindow run={run} />
        </span>
        <Typography variant="body2" color="textSecondary">
          {facts.filter(Boolean).join(' · ')}
        </Typography>
        {run.alert_count > 0 && (
          <Chip size="small" color="error" label={`${translate('runs.alerts')}: ${run.alert_count}`} />
        )}
        {isOpen && !run.user_id && <Invitations run={run} />}
      </Box>
      {run.ended_at && mayI('runs', 'edit') && <RunReview run={run} />}
      {isOpen && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          <Box sx={{ flex: 1, [ON_PHONE]: { flexBasis: '100%' } }}>
            <ScanBox into="runs" id={run.id} label="runs.scan" autoFocus={run.pop_route_creation} />
          </Box>
          {run.place_id && <CreateStopButton run={run} />}
          {run.order_count > 1 && <ImproveButton run={run} />}
        </Box>
      )}
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { lg: stops?.length ? 'minmax(0, 5fr) 2fr' : '1fr' },
          alignItems: 'start',
          gap: 1.5,
        }}
      >
        {stops ? <StopsTable run={run} stops={stops} isOpen={isOpen} /> : <NotLoaded error={error} />}
        {Boolean(stops?.length) && (
          <Box sx={{ display: 'grid', gap: 1.5, position: 'sticky', top: 8 }}>
            <Card sx={{ height: 440 }}>
              <Suspense>
                <RunMap stops={stops ?? []} driverId={run.user_id} />
              </Suspense>
            </Card>
          </Box>
        )}
      </Box>
      <RemovedParcels run={run} />
    </Page>
  );
}

export function RunPage(): ReactNode {
  const { record, error } = useShowController<RunReport>({ queryOptions: { meta: { tables: ['runs'] } } });
  return record ? <RunDetails run={record} /> : <NotLoaded error={error} />;
}

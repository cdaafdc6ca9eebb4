import Down from '@mui/icons-material/ArrowDownward';
import Up from '@mui/icons-material/ArrowUpward';
import Remove from '@mui/icons-material/RemoveCircleOutlineOutlined';
import { Box, Card, IconButton, Link, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { ReportedStop } from '../../domain/dispatch/runs.ts';
import type { Run } from '../../domain/entities/run.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { usePromised } from '../planning/usePromised.ts';
import { type RunVisit, visitsOf } from './visitsOf.ts';

const HEADINGS = ['runs.stop', 'fields.address_line_1', 'fields.status', 'runs.promised', 'runs.time'];
const OUTCOME = { failed: 'runs.update_failed', changes: ['runs'] };

export function StopsTable({
  run,
  stops,
  isOpen,
}: {
  run: Run;
  stops: ReportedStop[];
  isOpen: boolean;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const zone = useCity(run.city_id)?.time_zone;
  const promised = usePromised(zone);
  const [removing, setRemoving] = useState<ReportedStop | null>(null);
  const sequence = useCommand(
    (order: RunVisit[]) =>
      call('PUT /runs/{id}/sequence', {
        params: { id: run.id },
        body: {
          stop_ids: order.flatMap((visit) => visit.stops.map(({ id }) => id)),
          seen_stop_ids: stops.filter(({ done_at }) => !done_at).map(({ id }) => id),
        },
      }),
    OUTCOME,
  );
  const visits = visitsOf(stops);
  const open = visits.filter(({ stop }) => !stop.done_at);

  function timeOf({ done_at, eta_at, deadline_at, kind, failed }: ReportedStop): ReactNode {
    if (done_at)
      return translate(failed ? 'runs.failed_at' : 'runs.done_at', { time: format.moment(done_at, zone) });
    const colour = kind === 'delivery' && eta_at && eta_at > deadline_at ? 'error' : 'textPrimary';
    return (
      eta_at &&
      run.user_id && (
        <Typography variant="inherit" color={colour}>
          {translate('runs.expected_at', { time: format.moment(eta_at, zone) })}
        </Typography>
      )
    );
  }

  function controls(visit: RunVisit): ReactNode {
    const place = open.indexOf(visit);
    const shift = (by: number, label: string, icon: ReactNode): ReactElement => (
      <IconButton
        size="small"
        aria-label={translate(label)}
        title={translate(label)}
        disabled={
          sequence.isPending ||
          !open[place + by] ||
          open[place + by]?.stops.some(({ order_id }) => order_id === visit.stop.order_id)
        }
        onClick={() => sequence.mutate(open.toSpliced(place, 1).toSpliced(place + by, 0, visit))}
      >
        {icon}
      </IconButton>
    );
    return (
      place >= 0 &&
      visit.stop.kind === 'delivery' && (
        <Box sx={{ display: 'flex' }}>
          {shift(-1, 'runs.earlier', <Up fontSize="inherit" />)}
          {shift(1, 'runs.later', <Down fontSize="inherit" />)}
          <IconButton
            size="small"
            aria-label={translate('runs.remove_parcel')}
            title={translate('runs.remove_parcel')}
            onClick={() => setRemoving(visit.stop)}
          >
            <Remove fontSize="inherit" />
          </IconButton>
        </Box>
      )
    );
  }

  const rows = visits.map((visit) => {
    const { stop, number } = visit;
    return [
      <Box key="stop" sx={{ whiteSpace: 'nowrap' }}>
        {stop.break_seconds > 0 && (
          <Typography variant="caption" color="textSecondary" component="div">
            {translate('plans.after_break', { time: format.duration(stop.break_seconds) })}
          </Typography>
        )}
        {number && `${number}. `}
        {translate(`runs.kinds.${stop.kind}`)}
        <br />
        {visit.stops.length > 1 ? (
          translate('runs.orders_count', { smart_count: visit.stops.length })
        ) : (
          <Link component={RouterLink} to={`/admin/orders/${stop.order_id}`}>
            {stop.order_number}
          </Link>
        )}
      </Box>,
      <Box key="address" sx={{ minWidth: 150 }}>
        {[stop.contact_name, stop.address_line_1, stop.postal_code].filter(Boolean).join(', ')}
      </Box>,
      stop.kind !== 'pickup' && visit.stops.length === 1 && (
        <StatusChip key="status" status={stop.order_status} />
      ),
      stop.kind === 'delivery' && promised(stop),
      <Box key="time">
        {timeOf(stop)}
        {stop.scheduled_at && (
          <Typography variant="caption" color="textSecondary" component="div" sx={{ whiteSpace: 'nowrap' }}>
            {translate('plans.planned_at', { time: format.time(stop.scheduled_at, zone) })}
          </Typography>
        )}
      </Box>,
      controls(visit),
    ];
  });
  return (
    <Card sx={{ overflowX: 'auto' }}>
      {stops.length === 0 ? (
        <EmptyState text={translate('runs.no_stops')} />
      ) : (
        <PlainTable headings={isOpen ? [...HEADINGS, 'ra.action.edit'] : HEADINGS} rows={rows} />
      )}
      {removing && (
        <CommandDialog
          {...OUTCOME}
          title="runs.remove_parcel"
          action="runs.remove_parcel"
          onClose={() => setRemoving(null)}
          command={() =>
            call('DELETE /runs/{id}/orders/{order_id}', {
              params: { id: run.id, order_id: removing.order_id },
            })
          }
        >
          {translate('runs.remove_help', { number: removing.order_number })}
        </CommandDialog>
      )}
    </Card>
  );
}

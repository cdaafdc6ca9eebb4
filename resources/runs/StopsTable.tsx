import { Card, Link, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { Run } from '../../domain/entities/run.ts';
import type { RouteStop } from '../../domain/runs.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { EmptyState } from '../common/EmptyState.tsx';

const HEADINGS = [
  'runs.stop',
  'fields.address_line_1',
  'resources.orders.name',
  'fields.status',
  'runs.time',
];

export function StopsTable({ run }: { run: Run }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const zone = useCity(run.city_id)?.time_zone;
  const { data: stops } = useQuery({
    queryKey: ['runs', run.id, 'stops'],
    queryFn: () => call<RouteStop[]>('GET', `/runs/${run.id}/stops`),
    meta: { tables: ['runs'] },
  });
  if (!stops) return null;

  function timeOf({ done_at, eta_at }: RouteStop): string {
    if (done_at) return translate('runs.done_at', { time: format.moment(done_at, zone) });
    return eta_at ? translate('runs.expected_at', { time: format.moment(eta_at, zone) }) : '';
  }
  return (
    <Card>
      {stops.length === 0 ? (
        <EmptyState text={translate('runs.no_stops')} />
      ) : (
        <Table size="small">
          <TableHead>
            <TableRow>
              {HEADINGS.map((heading) => (
                <TableCell key={heading}>{translate(heading, { smart_count: 1 })}</TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {stops.map((stop, index) => (
              <TableRow key={stop.id}>
                <TableCell>
                  {index + 1}. {translate(`runs.kinds.${stop.kind}`)}
                </TableCell>
                <TableCell>
                  {[stop.contact_name, stop.address_line_1, stop.postal_code].filter(Boolean).join(', ')}
                </TableCell>
                <TableCell>
                  <Link component={RouterLink} to={`/admin/orders/${stop.order_id}`}>
                    {stop.order_number}
                  </Link>
                </TableCell>
                <TableCell>
                  <StatusChip status={stop.order_status} />
                </TableCell>
                <TableCell>{timeOf(stop)}</TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      )}
    </Card>
  );
}

import { Card, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { fetchAccessLog } from '../../dataProviders/people.ts';
import type { User } from '../../domain/entities/user.ts';
import { useFormat } from '../../src/ui/format.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { deviceName } from './deviceName.ts';

const HEADINGS = [
  'people.when',
  'people.what',
  'people.access.where',
  'people.access.address',
  'people.access.device',
];

export function AccessLogTab({ person }: { person: User }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const zone = useCity(person.city_id)?.time_zone;
  const query = useQuery({ queryKey: ['access_log', person.id], queryFn: () => fetchAccessLog(person.id) });
  if (query.data?.length === 0)
    return (
      <Card>
        <EmptyState text={translate('people.access.none')} />
      </Card>
    );
  return (
    <Loaded query={query}>
      {(entries) => (
        <Card>
          <Table size="small">
            <TableHead>
              <TableRow>
                {HEADINGS.map((heading) => (
                  <TableCell key={heading}>{translate(heading)}</TableCell>
                ))}
              </TableRow>
            </TableHead>
            <TableBody sx={{ '& td:not(:last-child)': { whiteSpace: 'nowrap' } }}>
              {entries.map((entry) => (
                <TableRow key={entry.id}>
                  <TableCell>{format.dateTime(entry.created_at, zone)}</TableCell>
                  <TableCell>{translate(`people.access.events.${entry.event}`)}</TableCell>
                  <TableCell>{translate(`people.access.doors.${entry.door}`)}</TableCell>
                  <TableCell>{entry.address}</TableCell>
                  <TableCell sx={{ color: 'text.secondary' }}>{deviceName(entry.user_agent)}</TableCell>
                </TableRow>
              ))}
            </TableBody>
          </Table>
        </Card>
      )}
    </Loaded>
  );
}

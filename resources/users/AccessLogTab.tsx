import { Card } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { fetchAccessLog } from '../../dataProviders/people.ts';
import type { User } from '../../domain/entities/user.ts';
import { useFormat } from '../../src/ui/format.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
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
        <Card sx={{ '& td:not(:last-child)': { whiteSpace: 'nowrap' } }}>
          <PlainTable
            headings={HEADINGS}
            rows={entries.map((entry) => [
              format.dateTime(entry.created_at, zone),
              translate(`people.access.events.${entry.event}`),
              translate(`people.access.doors.${entry.door}`),
              entry.address,
              deviceName(entry.user_agent),
            ])}
          />
        </Card>
      )}
    </Loaded>
  );
}

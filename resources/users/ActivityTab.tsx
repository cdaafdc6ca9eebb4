import { Box, Card, Link } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink, useSearchParams } from 'react-router';
import type { User } from '../../domain/entities/user.ts';
import type { Activity, ActivityEntry } from '../../domain/firm/people.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { DateField } from '../common/dates/DateField.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { orderPath } from '../orders/wordsOf.ts';
import { DayReplay } from './DayReplay.tsx';
import { useActivity } from './useActivity.ts';

function Entries({ activity }: { activity: Activity }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  if (activity.entries.length === 0) return <EmptyState text={translate('people.no_activity')} />;
  const rowOf = (entry: ActivityEntry): ReactNode[] => [
    format.time(entry.occurred_at, activity.time_zone),
    entry.order_status ? (
      <StatusChip key="status" status={entry.order_status} />
    ) : (
      translate(`people.did.${entry.event_type}`, { _: translate('people.did.other') })
    ),
    entry.order_id && (
      <Link
        key="order"
        component={RouterLink}
        to={`${orderPath(entry.order_id)}?tab=log`}
        title={entry.order_number ?? undefined}
      >
        {entry.address_line_1 || entry.order_number}
      </Link>
    ),
  ];
  return (
    <PlainTable
      headings={['people.when', 'people.what', 'fields.order_id']}
      rows={activity.entries.map(rowOf)}
    />
  );
}

/** What a person did on the day that is in the URL, or today. */
export function ActivityTab({ person }: { person: User }): ReactElement {
  const translate = useTranslate();
  const [params, setParams] = useSearchParams();
  const day = params.get('day') || undefined;
  const query = useActivity(person.id, day);
  return (
    <>
      <DateField
        label={translate('people.day')}
        value={day ?? query.data?.day ?? ''}
        onChange={(next) => setParams({ tab: 'activity', day: next }, { replace: true })}
        sx={{ width: 190 }}
      />
      <Loaded query={query}>
        {(activity) => (
          <Box
            sx={{
              display: 'grid',
              gridTemplateColumns: { md: 'minmax(420px, 2fr) 3fr' },
              alignItems: 'start',
              gap: 1.5,
            }}
          >
            <Card sx={{ maxHeight: 'max(480px, 100dvh - 250px)', overflowY: 'auto' }} tabIndex={0}>
              <Entries activity={activity} />
            </Card>
            {person.user_type === 'driver' && <DayReplay driver={person} activity={activity} />}
          </Box>
        )}
      </Loaded>
    </>
  );
}

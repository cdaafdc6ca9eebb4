import { Box, Button, Chip, Link, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { ListedOccurrence } from '../../domain/booking/standingOrders.ts';
import type { StandingOrder } from '../../domain/entities/standingOrder.ts';
import { localDay } from '../../domain/time/localTime.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { useShowSaved } from '../common/forms/useShowSaved.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { PlainTable } from '../orders/PlainTable.tsx';
import { orderPath } from '../orders/wordsOf.ts';

/** The coming dates, each of which can be skipped. A date further off is typed in. */
export function DatesTab(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const showSaved = useShowSaved('standing_orders');
  const { id, version, city_id, skipped_dates, paused } = useRecordContext<StandingOrder>() as StandingOrder;
  const zone = useCity(city_id)?.time_zone ?? 'UTC';
  const [typed, setTyped] = useState('');
  const query = useQuery({
    queryKey: ['occurrences', id, version],
    queryFn: () => call('GET /standing_orders/{id}/occurrences', { params: { id } }),
    placeholderData: (earlier) => earlier,
  });
  const save = useCommand(
    async (dates: string[]) => {
      const standing_order = { skipped_dates: dates, version };
      showSaved(await call('PUT /standing_orders/{id}', { params: { id }, body: { standing_order } }));
      setTyped('');
    },
    { failed: 'standing.failed' },
  );
  const skip = (day: string): void => save.mutate([...skipped_dates, day]);
  const restore = (day: string): void => save.mutate(skipped_dates.filter((each) => each !== day));
  const today = localDay(new Date().toISOString(), zone);

  const rowOf = ({ day, job_at, skipped, order }: ListedOccurrence): ReactNode[] => [
    format.day(day),
    format.time(job_at, zone),
    order ? (
      <Box key="order" sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
        <Link component={RouterLink} to={orderPath(order.id)}>
          {order.number}
        </Link>
        <StatusChip status={order.status} />
      </Box>
    ) : (
      translate(skipped ? 'standing.skipped' : paused ? 'fields.paused' : 'standing.to_be_booked')
    ),
    <Button key="skip" size="small" disabled={save.isPending} onClick={() => (skipped ? restore : skip)(day)}>
      {translate(skipped ? 'standing.restore' : 'standing.skip')}
    </Button>,
  ];

  return (
    <Panel title={translate('tabs.dates')} text={translate('standing.help')}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <TextField
          type="date"
          label={translate('standing.date_to_skip')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          slotProps={{ inputLabel: { shrink: true }, htmlInput: { min: today } }}
          margin="none"
          sx={{ width: 190 }}
        />
        <Button variant="outlined" disabled={!typed || save.isPending} onClick={() => skip(typed)}>
          {translate('standing.skip')}
        </Button>
        {skipped_dates
          .filter((day) => day >= today)
          .map((day) => (
            <Chip key={day} label={format.day(day)} onDelete={() => restore(day)} />
          ))}
      </Box>
      <Loaded query={query}>
        {(occurrences) =>
          occurrences.length === 0 ? (
            <EmptyState text={translate('standing.no_dates')} />
          ) : (
            <PlainTable
              headings={['standing.day', 'fields.job_time', 'fields.order_id', 'orders.actions']}
              rows={occurrences.map(rowOf)}
              numericFrom={3}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}

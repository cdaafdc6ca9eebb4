// What a row of the Dates tab says.
import { Box, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { CityChoice } from '../../dataProviders/cities.ts';
import type { ListedOccurrence } from '../../domain/booking/standingOrders.ts';
import { hasEnded } from '../../domain/orders/lifecycle.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { joined, orderPath } from '../orders/wordsOf.ts';

interface Props {
  occurrence: ListedOccurrence;
  city: CityChoice;
}

const Remark = ({
  children,
  color = 'textSecondary',
}: {
  children: ReactNode;
  color?: string;
}): ReactElement => (
  <Typography variant="caption" component="div" color={color}>
    {children}
  </Typography>
);

export function TimeCell({ occurrence, city }: Props): ReactElement {
  const format = useFormat();
  const { job_at, window_start_at, window_end_at } = occurrence;
  const at = (time: string | null): string => (time ? format.time(time, city.time_zone) : '…');
  return (
    <Box sx={{ whiteSpace: 'nowrap' }}>
      {at(job_at)}
      {(window_start_at || window_end_at) && (
        <Remark>{`${at(window_start_at)} – ${at(window_end_at)}`}</Remark>
      )}
    </Box>
  );
}

/** What a one-off change does, apart from its day. */
function useChangeWords({ occurrence: { change }, city }: Props): string {
  const translate = useTranslate();
  const format = useFormat();
  const { job_time, parcels, weight, cash_due, note } = change ?? {};
  const cash = cash_due && format.money(cash_due, city.currency);
  return joined([
    job_time && translate('standing.own.time'),
    parcels && translate('standing.own.parcels', { smart_count: parcels }),
    weight !== undefined && (weight ? format.weight(weight) : translate('standing.own.no_weight')),
    cash_due !== undefined && translate(cash ? 'standing.own.cash' : 'standing.own.no_cash', { cash }),
    note !== undefined && translate(note ? 'standing.own.note' : 'standing.own.no_note', { note }),
  ]);
}

export function OutcomeCell(props: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const changes = useChangeWords(props);
  const { day, due_on, state, holiday, change, order, job_at } = props.occurrence;
  const words = { day: format.day(due_on), holiday };
  function headline(): string {
    if (state !== 'due') return translate(`standing.states.${state}`, words);
    if (due_on !== day) return translate(holiday ? 'standing.put_off' : 'standing.moved', words);
    return translate(change ? 'standing.changed' : 'standing.as_usual');
  }
  const isLive = order && !hasEnded(order.status);
  return (
    <Box sx={{ overflowWrap: 'anywhere' }}>
      <Box sx={state === 'due' && !change && !holiday ? { color: 'text.secondary' } : { fontWeight: 600 }}>
        {headline()}
      </Box>
      {state === 'due' && changes && <Remark>{changes}</Remark>}
      {isLive && order.job_at !== job_at && (
        <Remark>
          {translate('standing.order_is_for', { time: format.moment(order.job_at, props.city.time_zone) })}
        </Remark>
      )}
      {isLive && state !== 'due' && <Remark color="error">{translate('standing.still_stands')}</Remark>}
    </Box>
  );
}

export function OrderCell({ order, state }: Pick<ListedOccurrence, 'order' | 'state'>): ReactNode {
  const translate = useTranslate();
  if (order)
    return (
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, whiteSpace: 'nowrap' }}>
        <Link component={RouterLink} to={orderPath(order.id)}>
          {order.number}
        </Link>
        <StatusChip status={order.status} />
      </Box>
    );
  return state === 'due' && <Box sx={{ color: 'text.secondary' }}>{translate('standing.to_be_booked')}</Box>;
}

import { Box, Button, Chip } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { ListedOccurrence, Occurrence } from '../../domain/booking/standingOrders.ts';
import { oneOffOn } from '../../domain/booking/standingOrders.ts';
import type { StandingOrder } from '../../domain/entities/standingOrder.ts';
import { isToCollect, isWaiting } from '../../domain/orders/lifecycle.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { DateField } from '../common/dates/DateField.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { useShowSaved } from '../common/forms/useShowSaved.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { ChangeDateDialog } from './ChangeDateDialog.tsx';
import { OrderCell, OutcomeCell, TimeCell } from './dateCells.tsx';
import { useRepeatWords } from './useRepeatWords.ts';

const HEADINGS = [
  'standing.day',
  'fields.job_time',
  'standing.what_happens',
  'fields.order_id',
  'orders.actions',
];

/** The coming dates, each of which can be skipped or changed. A date further off is typed in. */
export function DatesTab(): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const inWords = useRepeatWords();
  const showSaved = useShowSaved('standing_orders');
  const standing = useRecordContext<StandingOrder>() as StandingOrder;
  const { id, version, city_id, skipped_dates } = standing;
  const city = useCity(city_id);
  const [typed, setTyped] = useState('');
  const [changing, setChanging] = useState<Occurrence>();
  const query = useQuery({
    queryKey: ['occurrences', id, version],
    queryFn: () => call('GET /standing_orders/{id}/occurrences', { params: { id } }),
    placeholderData: (earlier) => earlier,
  });
  const save = useCommand(
    async (send: () => Promise<StandingOrder>) => {
      showSaved(await send());
      setTyped('');
    },
    { failed: 'standing.failed' },
  );
  if (!city) return null;

  const today = todayIn(city.time_zone);
  const setSkipped = (dates: string[]): void =>
    save.mutate(() =>
      call('PUT /standing_orders/{id}', {
        params: { id },
        body: { standing_order: { skipped_dates: dates, version } },
      }),
    );
  const skip = (day: string): void => setSkipped([...skipped_dates, day]);
  const restore = (day: string): void => setSkipped(skipped_dates.filter((each) => each !== day));
  const undo = (day: string): void =>
    save.mutate(() => call('DELETE /standing_orders/{id}/occurrences/{day}', { params: { id, day } }));
  const occurrenceOf = (day: string): Occurrence => {
    const change = oneOffOn(standing, day);
    const plain = { day, due_on: change?.moved_to ?? day, state: 'due', holiday: null, change } as const;
    return query.data?.find((each) => each.day === day) ?? plain;
  };

  function buttonsOf({ day, state, change, order }: ListedOccurrence): ReactNode {
    const button = (label: string, act: (day: string) => void): ReactElement => (
      <Button size="small" disabled={save.isPending} onClick={() => act(day)}>
        {translate(label)}
      </Button>
    );
    if (state === 'skipped') return button('standing.restore', restore);
    if (order && !isWaiting(order.status) && !isToCollect(order.status)) return null;
    return (
      <Box sx={{ whiteSpace: 'nowrap' }}>
        {button('standing.change', () => setChanging(occurrenceOf(day)))}
        {state === 'due' && button('standing.skip', skip)}
        {change && <div>{button('standing.undo', undo)}</div>}
      </Box>
    );
  }

  const rowOf = (occurrence: ListedOccurrence): ReactNode[] => [
    <Box key="day" sx={{ whiteSpace: 'nowrap' }}>
      {format.day(occurrence.day)}
    </Box>,
    occurrence.state === 'due' ? <TimeCell key="time" {...{ occurrence, city }} /> : null,
    <OutcomeCell key="outcome" {...{ occurrence, city }} />,
    <OrderCell key="order" order={occurrence.order} state={occurrence.state} />,
    buttonsOf(occurrence),
  ];

  return (
    <Panel title={inWords(standing)} text={translate('standing.help')}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <DateField
          label={translate('standing.another_date')}
          value={typed}
          onChange={(next) => setTyped(next)}
          min={today}
          margin="none"
          sx={{ width: 190 }}
        />
        <Button variant="outlined" disabled={!typed} onClick={() => setChanging(occurrenceOf(typed))}>
          {translate('standing.change')}
        </Button>
        <Button variant="outlined" disabled={!typed || save.isPending} onClick={() => skip(typed)}>
          {translate('standing.skip')}
        </Button>
        {skipped_dates
          .filter((day) => day >= today && query.data?.every((each) => each.day !== day))
          .map((day) => (
            <Chip
              key={day}
              label={`${translate('standing.states.skipped')}: ${format.date(day)}`}
              onDelete={() => restore(day)}
            />
          ))}
      </Box>
      <Loaded query={query}>
        {(occurrences) =>
          occurrences.length === 0 ? (
            <EmptyState text={translate('standing.no_dates')} />
          ) : (
            <Box sx={{ overflowX: 'auto' }}>
              <PlainTable headings={HEADINGS} rows={occurrences.map(rowOf)} numericFrom={4} />
            </Box>
          )
        }
      </Loaded>
      {changing && (
        <ChangeDateDialog standing={standing} occurrence={changing} onClose={() => setChanging(undefined)} />
      )}
    </Panel>
  );
}

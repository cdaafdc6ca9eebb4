import { Box, Card } from '@mui/material';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { required, TextInput, useTranslate } from 'react-admin';
import { useCity } from '../../../dataProviders/cities.ts';
import { call, callRaw } from '../../../dataProviders/http.ts';
import { sum } from '../../../domain/collections/lists.ts';
import { CASH_FIGURES, type CashRow, type CashUp } from '../../../domain/money/cashUp.ts';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { DialogButton } from '../../../resources/common/commands/DialogButton.tsx';
import { DateField } from '../../../resources/common/dates/DateField.tsx';
import { DateInput } from '../../../resources/common/dates/DateInput.tsx';
import { AmountInput } from '../../../resources/common/inputs/AmountInput.tsx';
import { CityPicker } from '../../../resources/common/inputs/CityPicker.tsx';
import { AwaitCities } from '../../../resources/common/layout/AwaitCities.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { ExportMenu } from '../../../resources/common/lists/ExportButton.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { useFormat } from '../../ui/format.ts';

function HandInDialog({
  driver,
  cashUp: { currency, day },
  onClose,
}: {
  driver: CashRow;
  cashUp: CashUp;
  onClose: () => void;
}): ReactElement {
  const owed = Math.max(0, driver.collected - driver.handed_in);
  return (
    <CommandDialog
      title={useTranslate()('cash.hand_in_from', { name: driver.name })}
      action="ra.action.save"
      done="common.saved"
      failed="resources.users.update_failed"
      changes={['cash_up']}
      defaultValues={{ amount: owed || driver.in_hand, day: owed ? day : (driver.last_day ?? day) }}
      command={({ amount, note, day }) =>
        call('POST /users/{id}/cash_handins', {
          params: { id: driver.user_id },
          body: { cash_handin: { amount, note, currency, day } },
        })
      }
      onClose={onClose}
    >
      <AmountInput
        source="amount"
        label="cash.handed_in"
        helperText="cash.correct_help"
        currency={currency}
        validate={required()}
        autoFocus
      />
      <DateInput source="day" label="cash.for_day" validate={required()} />
      <TextInput source="note" label="choices.note" />
    </CommandDialog>
  );
}

function CashTable({ cashUp }: { cashUp: CashUp }): ReactElement {
  const { drivers, currency } = cashUp;
  const translate = useTranslate();
  const format = useFormat();
  if (drivers.length === 0) return <EmptyState text={translate('cash.none')} />;
  const rowOf = (driver: CashRow): ReactNode[] => [
    driver.name,
    ...CASH_FIGURES.map((name) => format.money(driver[name], currency)),
    <DialogButton
      key="in"
      label="cash.hand_in"
      dialog={(onClose) => <HandInDialog driver={driver} cashUp={cashUp} onClose={onClose} />}
    />,
  ];
  const totals = CASH_FIGURES.map((name) => (
    <strong key={name}>{format.money(sum(drivers.map((driver) => driver[name])), currency)}</strong>
  ));
  const headings = ['fields.user_id', ...CASH_FIGURES.map((name) => `cash.${name}`), 'orders.actions'];
  return (
    <PlainTable
      headings={headings}
      rows={[...drivers.map(rowOf), [translate('cash.total'), ...totals]]}
      numericFrom={1}
    />
  );
}

export default function CashUpPage(): ReactElement {
  const translate = useTranslate();
  const [{ day, ...params }, show] = useUrlState();
  const city = useCity(Number(params.city));
  const query = useQuery({
    queryKey: ['cash_up', city?.id, day],
    queryFn: city
      ? () => call('GET /cash_up', { query: { city_id: city.id, day: day || undefined } })
      : skipToken,
    refetchInterval: 15_000,
  });
  const shown = query.data;
  const actions = city && shown && (
    <ExportMenu
      file={(format) =>
        callRaw('GET /cash_up/export', { query: { city_id: city.id, day: shown.day, format } })
      }
      name={`cash-${shown.day}`}
      disabled={shown.drivers.length === 0}
    />
  );
  return (
    <Page title={translate('cash.title')} actions={actions}>
      <Box sx={{ display: 'flex', gap: 1, '& > *': { maxWidth: 200 } }}>
        <DateField
          label={translate('people.day')}
          value={day || (query.data?.day ?? '')}
          onChange={(next) => show({ day: next })}
        />
        <CityPicker value={city?.id} onChange={(id) => show({ city: id })} />
      </Box>
      <Card>
        {city ? (
          <Loaded query={query}>{(cashUp) => <CashTable cashUp={cashUp} />}</Loaded>
        ) : (
          <AwaitCities>
            <EmptyState text={translate('cash.none')} />
          </AwaitCities>
        )}
      </Card>
    </Page>
  );
}

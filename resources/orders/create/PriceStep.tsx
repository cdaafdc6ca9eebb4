import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import type { Quote } from '../../../domain/orders/booking.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { Facts } from '../../common/layout/Facts.tsx';
import { useIsPhone } from '../../common/layout/useIsPhone.ts';
import { PlainTable } from '../../common/lists/PlainTable.tsx';
import { useLineName } from '../useLineName.ts';
import { GeoWarnings } from '../visits/GeoWarnings.tsx';
import { contactName, joined } from '../wordsOf.ts';
import type { BookingForm, DropForm } from './bookingForm.ts';
import { CreditWarning } from './CreditWarning.tsx';

/** A row of the table, for a screen too narrow for its columns. */
function QuotedDrop({ row: [drop, distance, deadline, price] }: { row: ReactNode[] }): ReactElement {
  return (
    <Box sx={{ display: 'grid', gap: 1, py: 1.5, borderBottom: 1, borderColor: 'divider' }}>
      <div>{drop}</div>
      <Facts
        facts={[
          ['orders.distance', distance],
          ['orders.deadline', deadline],
          ['orders.price', price],
        ]}
      />
    </Box>
  );
}

export function PriceStep({ quote }: { quote: Quote }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const isPhone = useIsPhone();
  const nameOf = useLineName();
  const { from, drops, company_id } = useFormContext<BookingForm>().getValues();
  const money = (amount: number): string => format.money(amount, quote.currency);
  const cashOf = ({ cash_due }: DropForm): string =>
    cash_due ? `${translate('resources.orders.fields.cash_due')} ${money(cash_due)}` : '';
  const toReadBack = (drop?: DropForm): string =>
    drop ? joined([contactName(drop), drop.phone, cashOf(drop)]) : '';
  const rows = quote.orders.map((order, index) => [
    <>
      {index < drops.length
        ? order.address_line_1
        : translate('orders.create.back_to', { address: order.address_line_1 })}
      <Typography variant="caption" component="div" color="textSecondary">
        {toReadBack(drops[index])}
      </Typography>
      {index < drops.length && <GeoWarnings name={`drops.${index}`} isFinal />}
    </>,
    order.distance === null
      ? '–'
      : order.distance_estimated
        ? translate('orders.estimate', { value: format.distance(order.distance) })
        : format.distance(order.distance),
    format.moment(order.deadline_at, quote.time_zone),
    <>
      {money(order.price_for_company)}
      {order.lines.map((line) => (
        <Typography key={nameOf(line)} variant="caption" component="div" color="textSecondary">
          {nameOf(line)} {money(line.amount)}
        </Typography>
      ))}
    </>,
  ]);
  return (
    <>
      {company_id && <CreditWarning companyId={company_id} price={quote.price_for_company} />}
      {from === 'address' && <GeoWarnings name="pickup" isFinal />}
      {isPhone ? (
        [...rows.entries()].map(([position, row]) => <QuotedDrop key={position} row={row} />)
      ) : (
        <PlainTable
          headings={['orders.drop_off', 'orders.distance', 'orders.deadline', 'orders.price']}
          rows={rows}
          numericFrom={3}
        />
      )}
      <Box sx={{ textAlign: 'right', p: 2 }}>
        <Typography variant="h5" component="p">
          {translate('orders.total')} {money(quote.price_for_company)}
        </Typography>
        <Typography color="textSecondary">
          {joined([
            quote.orders.length > 1 && translate('orders.create.one_driver'),
            quote.price_for_driver !== null &&
              `${translate('resources.orders.fields.price_for_driver')} ${money(quote.price_for_driver)}`,
          ])}
        </Typography>
      </Box>
    </>
  );
}

import { Autocomplete, TextField } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import type { Customer } from '../../../domain/entities/customer.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { KnownAddress } from '../../../domain/orders/addresses.ts';
import { useSettled } from '../../common/inputs/useSettled.ts';
import { visitFormOf } from '../visits/visitForm.ts';
import { contactName, joined } from '../wordsOf.ts';
import type { BookingForm } from './bookingForm.ts';

type CustomerChoice = Pick<
  Customer,
  'id' | 'first_name' | 'last_name' | 'email' | 'mobile' | 'address_line_2'
> &
  KnownAddress & { name: string };

/** Someone to deliver to. One known only from an earlier order has no id. */
type Caller = Omit<CustomerChoice, 'id'> & { id: number | null };

const PHONE_NUMBER = /^\+?([\s()./-]*\d){9,}$/;

const labelOf = ({ name, address_line_1, postal_code }: Caller): string =>
  joined([name, address_line_1, postal_code]);

function useEarlierCallers(q: string, company_id: number | null): Caller[] {
  const params = {
    filter: { q, company_id },
    sort: { field: 'id', order: 'DESC' },
    pagination: { page: 1, perPage: 10 },
  } as const;
  const { data = [], isPlaceholderData } = useGetList<Order>('orders', params, { enabled: q !== '' });
  const callers = data
    .filter(({ customer_id }) => !isPlaceholderData && !customer_id)
    .map((order) => ({ ...order, id: null, name: contactName(order), mobile: order.phone }) as Caller);
  return callers.filter(
    (caller, at) => callers.findIndex((each) => labelOf(each) === labelOf(caller)) === at,
  );
}

function useCustomers(q: string, company_id: number | null): CustomerChoice[] | undefined {
  const params = {
    filter: { q, company_id },
    sort: { field: 'last_name', order: 'ASC' },
    pagination: { page: 1, perPage: 10 },
  } as const;
  const { data, isPlaceholderData } = useGetList<CustomerChoice>('choices/customers', params, {
    enabled: q !== '',
  });
  return isPlaceholderData ? undefined : data;
}

/** Fills a drop in from one of the company's customers, one who belongs to no company, or an earlier order. */
export function CustomerLookup({ index }: { index: number }): ReactElement {
  const translate = useTranslate();
  const { setValue, getValues, clearErrors, setFocus } = useFormContext<BookingForm>();
  const [typed, setTyped] = useState('');
  const q = useSettled(typed.trim());
  const [own, shared] = [useCustomers(q, getValues('company_id')), useCustomers(q, null)];
  const earlier = useEarlierCallers(q, getValues('company_id'));
  const found = q && q === typed.trim() && own && shared ? [...own, ...shared, ...earlier] : undefined;

  function choose(customer: Caller | null): void {
    const name = `drops.${index}` as const;
    const filled = customer && visitFormOf({ ...customer, phone: customer.mobile });
    setValue(name, { ...getValues(name), ...filled, customer_id: customer?.id ?? null });
    clearErrors(name);
    if (customer) setFocus(`${name}.first_name`);
  }

  /** A new caller's number has just been typed, and need not be typed again. */
  function keepNumber(): void {
    const name = `drops.${index}.phone` as const;
    if (PHONE_NUMBER.test(typed.trim()) && !getValues(name)) setValue(name, typed.trim());
  }

  return (
    <Autocomplete
      onBlur={keepNumber}
      options={found ?? []}
      filterOptions={(all) => all}
      getOptionKey={(caller) => caller.id ?? labelOf(caller)}
      getOptionLabel={labelOf}
      onInputChange={(_event, text, reason) => setTyped(reason === 'input' ? text : '')}
      onChange={(_event, customer) => choose(customer)}
      autoHighlight
      forcePopupIcon={false}
      loading={!found && typed !== ''}
      loadingText={translate('ra.page.loading')}
      noOptionsText={translate(found ? 'orders.create.no_customer' : 'search.help')}
      renderInput={(params) => (
        <TextField {...params} autoFocus label={translate('orders.create.find_customer')} />
      )}
    />
  );
}

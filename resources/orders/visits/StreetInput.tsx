import type { ReactElement } from 'react';
import { FieldTitle, InputHelperText, required, useInput } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Suggestion } from '../../../domain/geo/addressBook.ts';
import { splitAddress } from '../../../domain/orders/addresses.ts';
import { AddressSearch } from '../../addresses/AddressSearch.tsx';
import { useAddressBookScope } from './usePlacement.ts';
import { visitFormOf } from './visitForm.ts';

const validate = required();

/** The street of the visit at `name`. Choosing an address fills in its number and postcode too, and the pin follows from those. */
export function StreetInput({ name }: { name: string }): ReactElement {
  const { setValue } = useFormContext();
  const { field, fieldState } = useInput({ source: `${name}.street`, validate });
  const number: string = useWatch({ name: `${name}.number` }) ?? '';

  function choose({ address_line_1, postal_code, location, source, is_rough }: Suggestion): void {
    const parts = { ...splitAddress(address_line_1 ?? ''), postal_code };
    const set = (part: string, value: unknown): void =>
      setValue(`${name}.${part}`, value, { shouldDirty: true, shouldValidate: Boolean(value) });
    set('street', parts.street);
    // A street or a postcode leaves the typed number as it is.
    if (parts.number) set('number', parts.number);
    if (postal_code) set('postal_code', postal_code);
    set('location', null);
    // Its words alone may not find this very house again, so its pin goes along for as long as the address stands.
    if (source === 'geocoder' ? parts.number : source === 'map' && !is_rough && !postal_code)
      set('stored', visitFormOf({ address_line_1, postal_code, location }).stored);
  }

  const error = fieldState.error?.message;
  return (
    <AddressSearch
      scope={useAddressBookScope()}
      text={field.value ?? ''}
      prefix={/^\d/.test(field.value ?? '') ? '' : number}
      onText={field.onChange}
      onChoose={choose}
      field={{
        name: field.name,
        onBlur: field.onBlur,
        label: <FieldTitle label="orders.street" isRequired />,
        error: Boolean(error),
        helperText: error && <InputHelperText error={error} />,
      }}
    />
  );
}

import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCity } from '../../../dataProviders/cities.ts';
import { call } from '../../../dataProviders/http.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { lineOf } from '../../addresses/AddressSearch.tsx';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { NEEDED } from '../../common/forms/needed.ts';
import { PointInput } from '../../common/inputs/PointInput.tsx';

/** The drop-off comes first where neither end has a pin. */
export const lacksPickup = (order: Order): boolean => Boolean(order.location) && !order.pickup_location;
export const addressToPin = (order: Order): string =>
  lacksPickup(order) ? order.pickup_address : lineOf(order);

export function PinDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const save = ({ location }: FieldValues): Promise<unknown> =>
    call('PUT /orders/{id}', {
      params: { id: order.id },
      body: {
        order: lacksPickup(order) ? { pickup: { location } } : { location },
      },
    });
  return (
    <CommandDialog
      title={translate('addresses.pin_for', { address: addressToPin(order) })}
      action="ra.action.save"
      done="orders.updated"
      failed="orders.update_failed"
      changes={['orders', 'order', 'addresses']}
      defaultValues={{ location: lacksPickup(order) ? null : order.location }}
      command={save}
      onClose={onClose}
    >
      <Explanation text="addresses.pin_help" />
      <PointInput
        source="location"
        label="fields.location"
        near={useCity(order.city_id)?.location}
        searchIn={order}
        sought={lacksPickup(order) ? order.pickup_address : order.address_line_1}
        validate={NEEDED}
      />
    </CommandDialog>
  );
}

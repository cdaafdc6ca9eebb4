import type { ReactElement } from 'react';
import { minValue } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../../dataProviders/http.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { InputGrid } from '../../common/forms/RecordInputs.tsx';
import { ScaledInput } from '../../common/inputs/ScaledInput.tsx';
import type { OrderDialogProps } from './corrections.tsx';

const NOT_NEGATIVE = minValue(0);
const sourceOf = ({ id }: Parcel): string => `volume_${id}`;

/** Sends only the parcels that the user changed. */
export function VolumesDialog({
  order,
  parcels,
  onClose,
}: OrderDialogProps & { parcels: Parcel[] }): ReactElement {
  function save(typed: FieldValues): Promise<unknown> {
    const changed = parcels
      .filter((parcel) => typed[sourceOf(parcel)] !== parcel.volume)
      .map((parcel) => ({ id: parcel.id, volume: typed[sourceOf(parcel)] }));
    return call('PUT /orders/{id}/parcels', { params: { id: order.id }, body: { parcels: changed } });
  }
  return (
    <CommandDialog
      title="orders.edit_volumes"
      action="ra.action.save"
      failed="orders.update_failed"
      done="orders.updated"
      changes={['orders', 'order']}
      defaultValues={Object.fromEntries(parcels.map((parcel) => [sourceOf(parcel), parcel.volume]))}
      command={save}
      onClose={onClose}
    >
      <InputGrid>
        {parcels.map((parcel, index) => (
          <ScaledInput
            key={parcel.id}
            source={sourceOf(parcel)}
            label={<span>{parcel.barcode}</span>}
            scale={1000}
            unit="l"
            validate={NOT_NEGATIVE}
            helperText={false}
            autoFocus={index === 0}
          />
        ))}
      </InputGrid>
    </CommandDialog>
  );
}

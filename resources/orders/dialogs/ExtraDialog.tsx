import type { ReactElement } from 'react';
import { required, TextInput } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { InputGrid } from '../../common/forms/RecordInputs.tsx';
import { AmountInput } from '../../common/inputs/AmountInput.tsx';
import type { OrderDialogProps } from './corrections.tsx';

export function ExtraDialog({ order: { id, currency }, onClose }: OrderDialogProps): ReactElement {
  const money = { currency };
  return (
    <CommandDialog
      title="pricing.add_extra"
      action="ra.action.add"
      failed="orders.prices_failed"
      done="orders.updated"
      changes={['orders', 'order']}
      command={({ note, price_for_company, price_for_driver }) =>
        call('POST /orders/{id}/extras', {
          params: { id },
          body: { extra: { note, price_for_company, price_for_driver } },
        })
      }
      onClose={onClose}
    >
      <TextInput
        source="note"
        label="pricing.extra_for"
        helperText="pricing.extra_help"
        validate={required()}
        autoFocus
      />
      <InputGrid>
        <AmountInput {...money} source="price_for_company" label="orders.money.charge" />
        <AmountInput {...money} source="price_for_driver" label="orders.money.pay" />
      </InputGrid>
    </CommandDialog>
  );
}

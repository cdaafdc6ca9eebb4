import type { ReactElement } from 'react';
import { AutocompleteInput, ReferenceInput, required, TextInput } from 'react-admin';
import { dataProvider } from '../../dataProviders/dataProvider.ts';
import type { Order } from '../../domain/entities/order.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';

export function RaiseTicketDialog({ order, onClose }: { order?: Order; onClose: () => void }): ReactElement {
  return (
    <CommandDialog
      title="tickets.raise"
      action="tickets.raise"
      done="tickets.raised"
      failed="tickets.failed"
      changes={['tickets']}
      command={(values) => dataProvider.create('tickets', { data: { order_id: order?.id, ...values } })}
      onClose={onClose}
    >
      <TextInput source="subject" label="fields.subject" autoFocus validate={required()} />
      {!order && (
        <ReferenceInput source="order_id" reference="orders">
          <AutocompleteInput label="fields.order_id" optionText="number" />
        </ReferenceInput>
      )}
    </CommandDialog>
  );
}

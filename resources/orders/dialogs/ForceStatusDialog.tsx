import type { ReactElement } from 'react';
import { SelectInput } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { needsDriver, ORDER_STATUSES } from '../../../domain/orders/lifecycle.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { NEEDED } from '../../common/forms/needed.ts';
import { ProofWarning } from '../proofs/ProofWarning.tsx';
import type { OrderDialogProps } from './corrections.tsx';

export function ForceStatusDialog({ order, onClose }: OrderDialogProps): ReactElement {
  const choices = ORDER_STATUSES.map((id) => ({
    id,
    name: `status.${id}`,
    disabled: id === order.status || (needsDriver(id) && !order.user_id),
  }));
  return (
    <CommandDialog
      title="orders.force.action"
      action="orders.force.action"
      done="orders.updated"
      failed="orders.status_failed"
      changes={['orders']}
      command={({ status }) =>
        call('POST /orders/{id}/force_inject_status', { params: { id: order.id }, body: { status } })
      }
      onClose={onClose}
    >
      <Explanation text="orders.force.help" />
      <ProofWarning orders={[order]} />
      <SelectInput source="status" label="fields.status" choices={choices} validate={NEEDED} autoFocus />
    </CommandDialog>
  );
}

import type { ReactElement } from 'react';
import { CheckboxGroupInput, RadioButtonGroupInput } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { call } from '../../../dataProviders/http.ts';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import { idsOf } from '../../../domain/collections/lists.ts';
import { ASSIGN_POLICIES, SPLIT_POLICIES } from '../../../domain/orders/input.ts';
import { hasEnded } from '../../../domain/orders/lifecycle.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { orderPath } from '../wordsOf.ts';
import type { OrderDialogProps } from './corrections.tsx';
import { ShareInputs } from './ShareInputs.tsx';

const IN_COLUMNS = {
  width: '100%',
  '& .MuiFormGroup-root': { display: 'grid', gridTemplateColumns: { sm: '1fr 1fr' } },
};

export function SplitDialog({ order, onClose }: OrderDialogProps): ReactElement {
  const navigate = useNavigate();
  const { parcels = [] } = useOrderDetail('GET /orders/{id}/parts', order.id).data ?? {};
  const movable = parcels.filter(({ holder }) => holder === 'site' && !hasEnded(order.status));
  const leftIds = idsOf(movable.filter(({ left_behind }) => left_behind));
  const policies = order.user_id && mayI('orders', 'dispatch') ? SPLIT_POLICIES : ASSIGN_POLICIES;

  async function split(values: FieldValues): Promise<void> {
    const copy = await call('POST /orders/{id}/duplicate', {
      params: { id: order.id },
      body: {
        ...values,
        item_quantities: values.item_quantities?.map((quantity: number | null) => quantity ?? 0),
        source: 'web',
      },
    });
    navigate(orderPath(copy.id));
  }

  return (
    <CommandDialog
      key={leftIds.join()}
      title="orders.split.action"
      action="orders.split.action"
      done="orders.split.done"
      failed="orders.split.failed"
      changes={['orders']}
      defaultValues={{ assign_policy: 'auto', parcel_ids: leftIds }}
      command={split}
      onClose={onClose}
    >
      <Explanation text="orders.split.help" />
      {(movable.length > 1 || leftIds.length > 0) && (
        <CheckboxGroupInput
          source="parcel_ids"
          label="orders.split.parcels"
          choices={movable}
          optionText="barcode"
          translateChoice={false}
          helperText={false}
          sx={IN_COLUMNS}
        />
      )}
      {!hasEnded(order.status) && <ShareInputs order={order} parcels={parcels} />}
      <RadioButtonGroupInput
        source="assign_policy"
        label="orders.split.dispatch"
        choices={policies.map((id) => ({ id, name: `orders.policies.${id}` }))}
        helperText={false}
        sx={IN_COLUMNS}
      />
    </CommandDialog>
  );
}

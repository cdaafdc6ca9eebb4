import type { ReactElement } from 'react';
import { RadioButtonGroupInput } from 'react-admin';
import { ASSIGN_POLICIES } from '../../../domain/orders/input.ts';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { BatchDialog, type BatchProps } from './BatchDialog.tsx';

const POLICIES = ASSIGN_POLICIES.map((id) => ({ id, name: `orders.policies.${id}` }));

export function ResetDialog(props: BatchProps): ReactElement {
  return (
    <BatchDialog
      {...props}
      command="PUT /orders/any/batch_reset"
      title="orders.reset.title"
      action="orders.reset.action"
      done="orders.reset.done"
      failed={props.orders.length === 1 ? 'orders.reset.failed' : 'orders.reset.batch_failed'}
      defaultValues={{ assign_policy: 'auto' }}
    >
      <Explanation text="orders.reset.help" />
      <RadioButtonGroupInput
        source="assign_policy"
        label={false}
        choices={POLICIES}
        row={false}
        helperText={false}
      />
    </BatchDialog>
  );
}

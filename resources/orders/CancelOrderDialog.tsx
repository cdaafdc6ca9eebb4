import type { ReactElement } from 'react';
import { Explanation } from '../common/commands/Explanation.tsx';
import { BatchDialog, type BatchProps } from './dialogs/BatchDialog.tsx';
import { ResolutionInputs } from './dialogs/ResolutionInputs.tsx';

export function CancelOrderDialog(props: BatchProps): ReactElement {
  return (
    <BatchDialog
      {...props}
      command="PUT /orders/any/batch_cancel"
      title="orders.cancel.title"
      action="orders.cancel.action"
      done="orders.cancel.done"
      failed="orders.status_failed"
    >
      <Explanation text="orders.cancel.help" />
      <ResolutionInputs type="cancel" orders={props.orders} />
    </BatchDialog>
  );
}

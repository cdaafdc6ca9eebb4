import type { ReactElement } from 'react';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { BatchDialog, type BatchProps } from './BatchDialog.tsx';
import { ResolutionInputs } from './ResolutionInputs.tsx';

export function RejectDialog(props: BatchProps): ReactElement {
  return (
    <BatchDialog
      {...props}
      command="PUT /orders/any/batch_reject"
      title="orders.reject.title"
      action="orders.reject.action"
      done="orders.reject.done"
      failed="orders.status_failed"
    >
      <Explanation text="orders.reject.help" />
      <ResolutionInputs type="reject" orders={props.orders} />
    </BatchDialog>
  );
}

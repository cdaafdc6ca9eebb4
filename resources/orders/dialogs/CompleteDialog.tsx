import type { ReactElement } from 'react';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { ProofWarning } from '../proofs/ProofWarning.tsx';
import { BatchDialog, type BatchProps } from './BatchDialog.tsx';
import { ResolutionInputs } from './ResolutionInputs.tsx';

export function CompleteDialog(props: BatchProps): ReactElement {
  return (
    <BatchDialog
      {...props}
      command="PUT /orders/any/batch_complete"
      title="orders.complete.title"
      action="orders.complete.action"
      done="orders.complete.done"
      failed="orders.status_failed"
    >
      <Explanation text="orders.complete.help" />
      <ProofWarning orders={props.orders} />
      <ResolutionInputs type="complete" orders={props.orders} />
    </BatchDialog>
  );
}

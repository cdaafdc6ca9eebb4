import type { ReactElement } from 'react';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import { DialogButton } from '../page/DialogButton.tsx';
import { ConstraintsDialog } from './ConstraintsDialog.tsx';
import { ProofsDialog } from './ProofsDialog.tsx';
import { useConstraints } from './useConstraints.ts';

export function ProofButtons({ order, job }: { order: Order; job: Job }): ReactElement {
  const proofs = useConstraints(job)?.proofs ?? [];
  return (
    <>
      {job.status === 'pending' && job.kind !== 'return' && mayI('orders', 'dispatch') && (
        <DialogButton
          label="proofs.constraints"
          dialog={(onClose) => <ConstraintsDialog job={job} onClose={onClose} />}
        />
      )}
      {proofs.length > 0 && (
        <DialogButton
          label="proofs.view"
          dialog={(onClose) => <ProofsDialog order={order} proofs={proofs} onClose={onClose} />}
        />
      )}
    </>
  );
}

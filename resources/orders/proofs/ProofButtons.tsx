import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { callRaw } from '../../../dataProviders/http.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import { DialogButton } from '../../common/commands/DialogButton.tsx';
import { saveFile } from '../../common/commands/saveFile.ts';
import { useCommand } from '../../common/commands/useCommand.ts';
import { ConstraintsDialog } from './ConstraintsDialog.tsx';
import { ProofsDialog } from './ProofsDialog.tsx';
import { useConstraints } from './useConstraints.ts';

export function PdfButton({ order }: { order: Pick<Order, 'id' | 'number'> }): ReactElement {
  const save = useCommand(
    () =>
      saveFile(
        callRaw('GET /orders/{id}/proof_of_delivery', { params: { id: order.id } }),
        `${order.number}.pdf`,
      ),
    {
      failed: 'printing.failed',
    },
  );
  return (
    <Button size="small" loading={save.isPending} onClick={() => save.mutate()}>
      {useTranslate()('proofs.pdf')}
    </Button>
  );
}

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
      {job.main && job.kind === 'delivery' && job.status === 'done' && <PdfButton order={order} />}
    </>
  );
}

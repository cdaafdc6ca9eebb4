import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { JobConstraints } from '../../../domain/field/proofReplies.ts';
import type { Job } from '../../../domain/orders/parts.ts';

export function useConstraints({ id, order_id }: Job): JobConstraints | undefined {
  return useOrderDetail('GET /orders/{id}/job_constraints', order_id).data?.find(
    ({ job_id }) => job_id === id,
  );
}

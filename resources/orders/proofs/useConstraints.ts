import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { JobConstraints } from '../../../domain/field/proofReplies.ts';
import type { Job } from '../../../domain/orders/parts.ts';

export function useConstraints({ id, order_id }: Job): JobConstraints | undefined {
  return useOrderDetail<JobConstraints[]>(order_id, 'job_constraints').data?.find(
    ({ job_id }) => job_id === id,
  );
}

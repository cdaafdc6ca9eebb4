import { orderResolution } from '../../domain/entities/orderResolution.ts';
import { RecordInputs } from '../common/RecordInputs.tsx';
import { resourceOf } from '../common/resourceOf.tsx';

export const orderResolutions = resourceOf(
  orderResolution,
  <RecordInputs entity={orderResolution} names={['reason', 'type', 'company_ids', 'default']} />,
);

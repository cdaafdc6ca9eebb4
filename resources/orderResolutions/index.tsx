import { orderResolution } from '../../domain/entities/orderResolution.ts';
import { RecordInputs } from '../common/RecordInputs.tsx';
import { resourceOf } from '../common/resourceOf.tsx';
import { withUnplaced } from '../common/withUnplaced.ts';

const MAIN = withUnplaced(orderResolution, ['reason', 'type', 'company_ids', 'default']);

export const orderResolutions = resourceOf(
  orderResolution,
  <RecordInputs entity={orderResolution} names={MAIN} />,
);

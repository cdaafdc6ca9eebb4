import { orderResolution } from '../../domain/entities/orderResolution.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';

const MAIN = withUnplaced(orderResolution, ['reason', 'type', 'company_ids', 'default']);

export const orderResolutions = resourceOf(
  orderResolution,
  <RecordInputs entity={orderResolution} names={MAIN} />,
);

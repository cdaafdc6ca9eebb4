import type { ReactElement } from 'react';
import { service } from '../../domain/entities/service.ts';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';

const PRICES = ['delivery_fee', 'cost_per_mile', 'tax_percent', 'transport_types'];
const MAIN = withUnplaced(service, ['name', 'priority', 'deadline_minutes', 'deadline_time'], PRICES);

function ServiceInputs(): ReactElement {
  return (
    <>
      <RecordInputs entity={service} names={MAIN} />
      <RecordInputs entity={service} title="network.prices_and_dispatch" names={PRICES} />
    </>
  );
}

export const services = resourceOf(service, <ServiceInputs />);

import type { ReactElement } from 'react';
import { service } from '../../domain/entities/service.ts';
import { RecordInputs } from '../common/RecordInputs.tsx';
import { resourceOf } from '../common/resourceOf.tsx';

function ServiceInputs(): ReactElement {
  return (
    <>
      <RecordInputs entity={service} names={['name', 'priority', 'deadline_minutes', 'deadline_time']} />
      <RecordInputs
        entity={service}
        title="network.prices_and_dispatch"
        names={['delivery_fee', 'cost_per_mile', 'transport_types']}
      />
    </>
  );
}

export const services = resourceOf(service, <ServiceInputs />);

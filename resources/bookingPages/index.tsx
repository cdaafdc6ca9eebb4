import type { ResourceProps } from 'react-admin';
import { bookingPage } from '../../domain/entities/bookingPage.ts';
import { RecordCreate } from '../common/forms/RecordForm.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { Readiness } from './Readiness.tsx';

const inputs = (
  <>
    <Readiness />
    <RecordInputs entity={bookingPage} names={['is_on']} />
    <RecordInputs
      entity={bookingPage}
      names={['by_card', 'on_collection', 'most_unpaid']}
      title="booking_page.paying"
    />
    <RecordInputs
      entity={bookingPage}
      names={['free_cancel_minutes', 'late_refund_percent']}
      title="booking_page.cancelling"
    />
    <RecordInputs
      entity={bookingPage}
      names={['service_ids', 'assign_policy', 'reach', 'most_weight', 'terms']}
      title="booking_page.offer"
    />
  </>
);

export const bookingPages: ResourceProps = {
  ...resourceOf(bookingPage, inputs),
  create: (
    <RecordCreate entity={bookingPage}>
      <RecordInputs entity={bookingPage} names={['city_id']} />
    </RecordCreate>
  ),
};

import type { ReactElement } from 'react';
import { type ResourceProps, WithRecord } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { type Customer, customer } from '../../domain/entities/customer.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { withUnplaced } from '../common/forms/withUnplaced.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { OrderTable } from '../orders/OrderTable.tsx';

const ADDRESS = [
  'address_line_1',
  'address_line_2',
  'postal_code',
  'city_id',
  'country',
  'service_seconds',
  'location',
];
const MAIN = withUnplaced(
  customer,
  ['first_name', 'last_name', 'email', 'mobile', 'phone', 'company_id'],
  [...ADDRESS, 'payment_mode', 'payment_mode_id', 'friendly_order_reference'],
);

function CustomerInputs(): ReactElement {
  const kind = useWatch({ name: 'payment_mode' });
  return (
    <>
      <RecordInputs entity={customer} names={MAIN} />
      <RecordInputs entity={customer} title="network.payment" names={['payment_mode']}>
        <FieldInput
          resource={customer.name}
          field={fieldNamed(customer, 'payment_mode_id')}
          filter={kind ? { kind } : {}}
        />
        <FieldInput resource={customer.name} field={fieldNamed(customer, 'friendly_order_reference')} />
      </RecordInputs>
      <RecordInputs entity={customer} title="fields.address_line_1" names={ADDRESS} />
    </>
  );
}

/** An order that came by the API names no customer, so those to the same email count too. */
function orderHistory({ id, email, company_id }: Customer): ReactElement {
  return (
    <OrderTable filter={{ any_of: [{ customer_id: id }, { email, ...(company_id && { company_id }) }] }} />
  );
}

export const customers: ResourceProps = resourceOf(customer, <CustomerInputs />, [
  { name: 'orders', label: 'resources.orders.name', content: <WithRecord render={orderHistory} /> },
]);

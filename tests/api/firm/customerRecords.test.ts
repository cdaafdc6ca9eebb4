import { describe, expect, test } from 'vitest';
import { idsOf } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

describe('a customer', () => {
  const fields = (company, more) => ({
    customer: {
      first_name: 'Cara',
      last_name: 'Jones',
      email: 'cj@example.com',
      mobile: '07700 900123',
      postal_code: 'NP20 2PW',
      payment_mode: 'Deferred',
      company_id: company.id,
      ...more,
    },
  });

  test('has the orders booked for them, and those to their email', async () => {
    const { company, order } = await server.firm();
    const { id, email, mobile, payment_mode } = await server.admin.post('/customers', fields(company));
    expect([mobile, payment_mode]).toEqual(['+447700900123', 'account']);
    const theirs = [await order({ customer_id: id }), await order({ email })];
    await order();
    await (await server.firm()).order({ email });
    expect(
      idsOf(
        await server.admin.list('orders', {
          any_of: [{ customer_id: id }, { email, company_id: company.id }],
        }),
      ),
    ).toEqual(idsOf(theirs));
  });

  test('takes only a named payment mode of their own kind', async () => {
    const { company } = await server.firm();
    const { id } = await server.admin.post('/payment_modes', {
      payment_mode: { name: 'At the door', kind: 'cash' },
    });
    const refused = await server.admin.send('POST', '/customers', fields(company, { payment_mode_id: id }));
    expect(Object.keys(refused.body.errors)).toEqual(['payment_mode_id']);
    const customer = await server.admin.post(
      '/customers',
      fields(company, { payment_mode_id: id, payment_mode: 'cash' }),
    );
    expect(customer.payment_mode_name).toBe('At the door');
  });
});

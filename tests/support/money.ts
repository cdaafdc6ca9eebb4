import { expect } from 'vitest';

const sum = (lines) => lines.reduce((total, { amount }) => total + amount, 0);

/** A firm whose fee is 500 and extra drop 200, and whose drops pay 300, with ways to read its money. */
export async function moneyFirm(server, card = {}) {
  const firm = await server.firm({ company: { delivery_fee: 500, cost_per_mile: 0 } });
  const rate_card = { name: 'Card', city_id: firm.city.id, extra_drop_fee: 200, ...card };
  await firm.settings({ drop_fixed_cost: 300, max_orders_per_driver: 10, geofence: 'disabled' });
  const period = { from: '2027-01-01', to: '2027-03-31' };
  const statementOf = (party) => ({
    party: party.user_type ? 'driver' : 'company',
    party_id: party.id,
    ...period,
  });
  return {
    ...firm,
    card: await server.admin.post('/rate_cards', { rate_card }),
    async booking(drops, more) {
      const { place_id, ...drop } = firm.orderBody().order;
      const booking = { place_id, assign_policy: 'manual', drops: Array(drops).fill(drop), ...more };
      return (await server.admin.post('/bookings', { company_id: firm.company.id, booking })).orders;
    },
    /** Its price and pay, which must be the sums of its lines. */
    async shown({ id }) {
      const { price_for_company, price_for_driver } = await server.admin.get(`/orders/${id}`);
      const { money_lines } = await server.admin.get(`/orders/${id}/parts`);
      const totals = ['charge', 'pay'].map((wanted) =>
        sum(money_lines.filter(({ kind }) => kind === wanted)),
      );
      expect([price_for_company, price_for_driver]).toEqual(totals);
      return totals;
    },
    /** What the next statement of each company or driver would come to. */
    owed: (...parties) =>
      Promise.all(
        parties.map(
          async (party) =>
            (await server.admin.get(`/statements/preview?${new URLSearchParams(statementOf(party))}`)).net,
        ),
      ),
    issue: (party) => server.admin.post('/statements', { statement: statementOf(party) }),
  };
}

import { north } from '../support/firm.ts';
import { Model } from './model/Model.ts';
import { clock } from './model/pay.ts';
import { EXPRESS_FEE } from './model/prices.ts';
import { NO_PLAN, someCard, someHourlyPlan, somePayRates, somePiecePlan } from './terms.ts';

const SETTINGS = { geofence: 'disabled', invite_timeout: 900, max_orders_per_driver: 50 };

export const addPlace = (admin, company, name, metres, more) =>
  admin.post('/places', {
    place: {
      company_id: company.id,
      name,
      address_line_1: `1 ${name} Yard`,
      postal_code: 'NP20 1FX',
      location: north(metres),
      ...more,
    },
  });

import { RECIPIENTS_MAY } from '../support/recipient.ts';

/** A city of its own with two merchants, a shared depot, three drivers and the office, and a model that knows their terms. */
export async function openFirm(server, dice) {
  const { admin } = server;
  const model = new Model();
  const firm = await server.firm({ place: { name: 'Bakery' } });
  const { city } = firm;
  const florist = await admin.post('/companies', {
    company: { name: `Florist of ${city.name}`, city_id: city.id, postal_code: 'NP20 1FX' },
  });
  const companies = [
    { id: firm.company.id, name: 'the bakery', shop: firm.place },
    { id: florist.id, name: 'the florist', shop: await addPlace(admin, florist, 'Florist', -300) },
  ];
  for (const company of companies) {
    const card = someCard(dice);
    const rate_card = { name: company.name, city_id: city.id, company_id: company.id, ...card };
    company.cardId = (await admin.post('/rate_cards', { rate_card })).id;
    model.cards.set(company.id, card);
  }
  const express = await admin.post('/services', {
    service: { name: `Express in ${city.name}`, deadline_minutes: 45, delivery_fee: EXPRESS_FEE },
  });
  model.payRates = somePayRates(dice);
  await firm.settings({ ...SETTINGS, ...RECIPIENTS_MAY, ...model.payRates });

  const drivers = [];
  for (const [name, plan] of Object.entries({
    Ann: NO_PLAN,
    Ben: somePiecePlan(dice),
    Cy: someHourlyPlan(dice),
  })) {
    const driver = await firm.driver({ first_name: name, ...plan });
    drivers.push({ id: driver.id, email: driver.email, name, client: driver, isDriver: true, outbox: [] });
    model.plans.set(driver.id, [{ starts_on: '2000-01-01', failed_attempt_percent: 100, ...plan }]);
    model.clocked.set(driver.id, []);
    clock(model, driver.id, true, server.now());
  }
  async function staff(role, name) {
    const client = await firm.staff(role);
    return { id: client.id, email: client.email, name, client };
  }
  const clerk = await staff('dispatcher', 'the bakery’s clerk');
  const manager = await staff('manager', 'the manager');
  const controller = await staff('controller', 'the controller');
  const depot = await addPlace(admin, firm.company, 'Depot', -900, { warehouse: true, shared: true });
  return {
    model,
    city,
    settings: firm.settings,
    companies,
    express,
    depot,
    drivers,
    clerk,
    manager,
    controller,
  };
}

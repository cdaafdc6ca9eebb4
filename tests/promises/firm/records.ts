import { north } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';

const ADDRESSES = 'house_number,street,postcode,lat,lng\n2,Abberley Hall Road,NP20 2PW,51.5756,-3.0056';

async function addRecords({ admin, city, company }) {
  const add = (path, key, fields) => admin.post(path, { [key]: fields });
  const city_id = city.id;
  const corner = (lat, lng) => ({ lat: city.location.lat + lat, lng: city.location.lng + lng });
  const coordinates = [corner(-0.1, -0.1), corner(-0.1, 0.1), corner(0.1, 0.1), corner(0.1, -0.1)];
  await add('/countries', 'country', {
    name: 'United Kingdom',
    code: 'GB',
    time_zone: 'Europe/London',
    currency: 'GBP',
  });
  await add('/service_areas', 'service_area', { name: 'Centre', city_id, coordinates });
  await add('/way_points', 'way_point', { name: 'Station', city_id, location: north(200) });
  const bag = await add('/exceptions', 'exception', { name: 'Cool bag', type: 'bag' });
  await add('/exception_groups', 'exception_group', {
    name: 'Food',
    description: 'Kit for food',
    exception_ids: [bag.id],
  });
  await add('/market_sectors', 'market_sector', { name: 'Bakeries', wording: 'food' });
  await add('/payment_modes', 'payment_mode', { name: 'At the door', kind: 'cash' });
  await add('/services', 'service', { name: 'Within two hours', deadline_minutes: 120 });
  await add('/order_resolutions', 'order_resolution', {
    reason: 'No longer wanted',
    type: 'cancel',
    default: true,
  });
  await add('/rate_cards', 'rate_card', { name: 'Town', city_id, extra_drop_fee: 300, late_cancel_fee: 250 });
  await add('/customers', 'customer', {
    first_name: 'Zoë',
    last_name: 'O’Neill',
    email: 'zoe@example.com',
    mobile: '+447700900555',
    postal_code: 'NP20 2PW',
    payment_mode: 'cash',
    company_id: company.id,
  });
  await admin.post(`/addresses/list?city_id=${city_id}`, ADDRESSES, { 'content-type': 'text/csv' });
}

export async function setUpCompany(firm) {
  const { admin } = firm;
  const path = `/companies/${firm.company.id}`;
  await addRecords(firm);
  await firm.settings({ statement_letterhead: 'Swift Couriers\nVAT 123' });
  await admin.put(`${path}/message_templates`, {
    message_template: {
      occasion: 'delivered',
      channel: 'email',
      enabled: true,
      subject: 'Delivered',
      body: 'Order {number} is there.',
    },
  });
  return {
    logo_url: (await admin.put(`${path}/logo`, PNG, { 'content-type': 'image/png' })).logo_url,
    webhook_secret: (await admin.post(`${path}/webhooks/secret`)).secret,
    api_key: (
      await admin.post(`${path}/api_keys`, { api_key: { name: 'Web shop', scopes: ['book', 'read'] } })
    ).token,
  };
}

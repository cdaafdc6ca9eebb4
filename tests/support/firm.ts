import { clientOf } from './client.ts';

export const PASSWORD = 'correct horse battery';
export const ADMIN_EMAIL = 'admin@example.com';
export const CENTRE = { lat: 51.584, lng: -2.998 };
export const MOBILE = '/api/mobile/v1';
export const STEPS = [
  'order_arrived',
  'pickup_started',
  'pickup_arrived',
  'pickup_done',
  'delivery_started',
  'delivery_arrived',
  'delivery_done',
];

export const north = (metres, from = CENTRE) => ({ lat: from.lat + metres / 111_195, lng: from.lng });

let serial = 0;

export async function signIn(baseUrl, email, password = PASSWORD) {
  const account = await clientOf(baseUrl).post('/user_sessions', { user_session: { email, password } });
  return { ...account, ...clientOf(baseUrl, account.app_token) };
}

export async function signInDriver(baseUrl, user) {
  const { app_token } = await clientOf(baseUrl).post(`${MOBILE}/sessions`, {
    session: { email: user.email, password: PASSWORD },
  });
  const client = clientOf(baseUrl, app_token);
  const report = (order, event) =>
    client.send('POST', `${MOBILE}/orders/${order.id}/events`, {
      event: { event_type: 'status_change', ...event },
    });
  return {
    ...user,
    ...client,
    app_token,
    report,
    /** Gives a proof for the order's own pickup or delivery. */
    async prove(order, visit, fields) {
      const { jobs } = order.jobs ? order : (await this.orders()).find(({ id }) => id === order.id);
      const form = new FormData();
      for (const [name, value] of Object.entries({
        job_id: jobs.find(({ kind }) => kind === visit).id,
        ...fields,
      }))
        form.set(name, value);
      return client.send('PUT', `${MOBILE}/job_constraints`, form);
    },
    invitations: () => client.get(`${MOBILE}/invitations`),
    orders: () => client.get(`${MOBILE}/orders`),
    moveTo: (point, recorded_at) =>
      client.post(`${MOBILE}/positions`, { positions: [{ ...point, recorded_at }] }),
    /** Takes each step from where the order stands up to `last`. */
    async carry(order, last = 'delivery_done') {
      let now = (await this.orders()).find(({ id }) => id === order.id);
      for (const order_status of STEPS.slice(STEPS.indexOf(now.status) + 1, STEPS.indexOf(last) + 1)) {
        now = await client.post(`${MOBILE}/orders/${order.id}/events`, {
          event: { event_type: 'status_change', order_status },
        });
      }
      return now;
    },
  };
}

/** A new city with a company and a site, made through the API. Tests that each take one do not meet. */
export async function createFirm(baseUrl, admin, fields = {}) {
  const city = await admin.post('/cities', {
    city: {
      name: `Newport ${++serial}`,
      location: CENTRE,
      time_zone: 'Europe/London',
      country: 'GB',
      currency: 'GBP',
      ...fields.city,
    },
  });
  const company = await admin.post('/companies', {
    company: {
      name: `Bakery ${serial}`,
      city_id: city.id,
      postal_code: 'NP20 1FX',
      delivery_fee: 1200,
      cost_per_mile: 120,
      ...fields.company,
    },
  });
  const place = await admin.post('/places', {
    place: {
      company_id: company.id,
      name: `High Street shop ${serial}`,
      address_line_1: '1 High Street',
      postal_code: 'NP20 1FX',
      location: CENTRE,
      ...fields.place,
    },
  });

  const addUser = (user_type, more) =>
    admin.post('/users', {
      user: {
        user_type,
        first_name: 'Sam',
        last_name: `Tester${++serial}`,
        email: `${user_type}${serial}@example.com`,
        mobile: '+447700900123',
        city_id: city.id,
        password: PASSWORD,
        password_confirmation: PASSWORD,
        ...more,
      },
    });
  const orderBody = (more) => ({
    company_id: company.id,
    order: {
      place_id: place.id,
      first_name: 'Cara',
      last_name: 'Customer',
      email: 'cara@example.com',
      address_line_1: '12 Park Road',
      postal_code: 'NP20 2PW',
      location: north(1000),
      ...more,
    },
  });

  return {
    city,
    company,
    place,
    orderBody,
    order: (more) => admin.post('/orders', orderBody(more)),
    /** Sets values for this city alone. */
    async settings(values) {
      for (const [code, value] of Object.entries(values))
        await admin.put(`/object_settings/city.${city.id}.${code}`, { object_setting: { value } });
    },
    /** A signed-in member of staff. A merchant's role is given this company. */
    async staff(role, more, employer = company) {
      const user = await addUser(role, more);
      if (['observer', 'dispatcher'].includes(role))
        await admin.post('/user_permissions', { user_id: user.id, role, companies: [employer.id] });
      return signIn(baseUrl, user.email);
    },
    async driver({ at = CENTRE, clockedIn = true, ...more } = {}) {
      const driver = await signInDriver(baseUrl, await addUser('driver', more));
      if (clockedIn) await driver.post(`${MOBILE}/clock_in`);
      if (at) await driver.moveTo(at);
      return driver;
    },
    /** A new order, given to `driver` and carried as far as `status`. */
    async orderAt(status, driver, more) {
      const order = await this.order({ assign_policy: 'manual', ...more });
      await admin.put(`/orders/${order.id}`, { order: { user_id: driver.id } });
      await driver.carry(order, status);
      return admin.get(`/orders/${order.id}`);
    },
  };
}

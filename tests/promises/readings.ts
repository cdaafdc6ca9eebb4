// Read from a release's own server when it is recorded, and from today's by the tests.
import { createHash } from 'node:crypto';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

const pick = (record, names) => Object.fromEntries(names.split(' ').map((name) => [name, record[name]]));

export async function readOrder(admin, id) {
  const [order, parts, events] = await Promise.all(
    ['', '/parts', '/events'].map((tail) => admin.get(`/orders/${id}${tail}`)),
  );
  const line = (names) => (record) => Object.values(pick(record, names)).join(' ').trim();
  return {
    ...pick(order, 'id number status live user_id weight price_for_company price_for_driver'),
    tracking_key: new URL(order.tracking_url).searchParams.get('key'),
    jobs: parts.jobs.map(line('kind address_line_1')),
    parcels: parts.parcels.map(line('barcode holder holder_user_id')),
    money: parts.money_lines.map(line('party reason amount')),
    events: events.map(line('event_type order_status actor_name')),
  };
}

export async function readStatement(admin, id) {
  const statement = await admin.get(`/statements/${id}`);
  return { ...pick(statement, 'id number party due'), csv: await admin.get(`/statements/${id}?format=csv`) };
}

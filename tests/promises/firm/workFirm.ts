import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { done } from '../../support/whenDone.ts';
import { readOrder, readStatement, sha256 } from '../readings.ts';
import { bookEveryWay, bookWithoutPins } from './bookings.ts';
import { payByCardAndExport } from './cardsAndAccounts.ts';
import { workOrders } from './orders.ts';
import { connectServices, disconnectServices, syncPeople } from './outside.ts';
import { addPeople } from './people.ts';
import { setUpCompany } from './records.ts';
import { sellInAShop } from './shops.ts';
import { issueStatements } from './statements.ts';
import { until } from './steps.ts';
import { bookWhileMapBuilds, planMappedTown } from './towns.ts';

/** Works a small firm over HTTP until every table has rows. Gives what the tests must find in its store. */
export async function workFirm(baseUrl) {
  const admin = await signIn(baseUrl, ADMIN_EMAIL);
  const firm = { ...(await createFirm(baseUrl, admin)), admin, baseUrl };
  // bd4fff5 cannot book these once a secret is set.
  await bookWithoutPins(firm);
  const services = await connectServices(firm);
  const company = await setUpCompany(firm);
  const people = await addPeople(firm);
  const { orders, proofs } = await workOrders(firm, people);
  await bookEveryWay(firm, company.api_key);
  const { jobs } = await admin.get(`/orders/${Object.values(orders)[0].id}/parts`);
  await admin.put(`/jobs/${jobs.at(-1).id}/door_note`, { text: 'Second bell' });
  await sellInAShop(firm);
  const mappedCity = await planMappedTown(firm);
  const statements = await issueStatements(firm, people.first);
  await payByCardAndExport(firm, statements[0], mappedCity);
  await syncPeople(firm, services, people.rostered);
  await admin.post('/health/backups');
  await until('a backup', async () => (await admin.get('/health')).backups.last);
  await disconnectServices(firm);
  await done();

  const facts = {
    company_id: firm.company.id,
    ...company,
    ...people.secrets,
    settings: services.secrets,
    drivers: Object.fromEntries([people.first, people.second].map(({ id, email }) => [id, email])),
    proofs,
    picture_sha256: sha256(PNG),
    orders: {},
    statements: await Promise.all(statements.map(({ id }) => readStatement(admin, id))),
  };
  for (const [story, { id }] of Object.entries(orders)) facts.orders[story] = await readOrder(admin, id);
  // Last of all, so that the reports have not yet counted it when the server stops.
  await firm.order({ assign_policy: 'manual' });
  await bookWhileMapBuilds(firm);
  return { recorded_at: new Date().toISOString(), ...facts };
}

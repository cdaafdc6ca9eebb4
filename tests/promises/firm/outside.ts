import { setTimeout as sleep } from 'node:timers/promises';
import { useEndpoint } from '../../support/endpoint.ts';
import { CENTRE, MOBILE } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { useBamboo, useDeputy } from '../../support/standIns.ts';
import { setForFirm } from './steps.ts';

/** Deputy is sent no shorter stretch of work. */
const SHORTEST_STRETCH_MILLISECONDS = 62_000;

const EMPLOYEES = [
  { id: '1', firstName: 'Dee', lastName: 'Hired', workEmail: 'dee@example.com', mobilePhone: '07700 900201' },
  { id: '2', firstName: 'Noel', lastName: 'Phone', workEmail: 'noel@example.com', mobilePhone: 'ask Sue' },
];

/** This comes early: a server looks for readers of the daily summary soon after its start, and then seldom. */
export async function connectServices({ admin, city, company }) {
  await useMailbox(admin);
  // The summary waits for 06:00, which has always passed in one of the two cities.
  await admin.post('/cities', {
    city: {
      name: 'Auckland',
      location: CENTRE,
      time_zone: 'Pacific/Auckland',
      country: 'NZ',
      currency: 'NZD',
    },
  });
  await admin.put('/reports/daily_summary', { wanted: true });

  const bamboo = await useBamboo(
    EMPLOYEES.map((each) => ({ ...each, jobTitleName: 'Van Driver', location: city.name })),
  );
  const deputy = await useDeputy();
  const secrets = { bamboo_api_key: bamboo.key, deputy_token: deputy.token };
  await setForFirm(admin, { bamboo_url: bamboo.url, deputy_url: deputy.url, ...secrets });
  const { port } = await useEndpoint();
  await admin.put(`/companies/${company.id}`, {
    company: { middleware_url: `http://127.0.0.1:${port}/hook`, middleware_token: 'hook-token' },
  });
  return { deputy, secrets };
}

export async function syncPeople({ admin }, { deputy }, driver) {
  const now = Math.floor(Date.now() / 1000);
  deputy.Employee.push({ Id: 1, DisplayName: 'Sam', ContactObject: { Email1: driver.email } });
  deputy.Roster.push({
    Id: 1,
    Employee: 1,
    StartTime: now - 3600,
    EndTime: now + 3600,
    OperationalUnit: 5,
    Published: true,
  });
  await sleep(driver.clockedInAt + SHORTEST_STRETCH_MILLISECONDS - Date.now());
  await driver.post(`${MOBILE}/clock_out`);
  await admin.post('/bamboo/sync');
  await admin.post('/deputy/sync');
}

/** A restored copy must not call ports that are by then someone else's. The secrets stay. */
export async function disconnectServices({ admin, company }) {
  await setForFirm(admin, { geocoder_url: null, bamboo_url: null, deputy_url: null });
  await admin.put(`/companies/${company.id}`, { company: { middleware_url: null } });
}

import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { openTab } from '../../support/menu.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';
import { sendCheck } from '../../support/vehicles.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const shown = (page, text) => page.getByText(text).first().waitFor();

test('a van is added, grounded by a check made with no signal, and put back', async () => {
  const firm = await server.firm();
  const [driver, colleague] = [await firm.driver(), await firm.driver()];
  const desk = await open(`${server.url}/admin/vehicles/create`, { session: server.admin });
  await desk.getByLabel('Plate').fill('CX21 ABC');
  await desk.getByLabel('Load space').fill('6000');
  await desk.getByLabel('Cost by distance').fill('0.30');
  await press(desk, 'Save');
  await desk.getByRole('heading', { name: 'CX21 ABC' }).waitFor();
  expect(await desk.getByLabel('Cost by distance').inputValue()).toBe('0.30');
  const [van] = await server.admin.list('vehicles');
  expect(van).toMatchObject({ volume_capacity: 6_000_000, cost_per_km: 18.641, city_id: firm.city.id });

  await openTab(desk, 'Documents');
  await press(desk, 'Add a document');
  await desk.getByLabel('Valid until').last().fill('2020-01-31');
  await press(desk, 'Save');
  await shown(desk, 'Lapsed 31 Jan 2020');
  await press(desk, 'Renew');
  await desk.getByLabel('Valid until').last().fill('2099-01-31');
  await press(desk, 'Save');
  await shown(desk, 'Replaced');

  const giveTo = ({ id }) => server.admin.put(`/vehicles/${van.id}`, { vehicle: { user_id: id } });
  await giveTo(colleague);
  await sendCheck(colleague, van, { odometer: 80_467_200 });
  await giveTo(driver);
  const phone = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(phone, driver);
  await press(phone, 'Not now');
  await phone.evaluate(() => navigator.serviceWorker.ready);
  await phone.context().setOffline(true);
  await phone.reload();
  await press(phone, 'Do today’s check of CX21 ABC', 'Brakes, steering: Faulty');
  await phone.getByLabel('Unsafe to drive').check();
  await phone.getByLabel('Odometer').fill('49000');
  await phone
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: PNG });
  await phone.getByRole('button', { name: 'Remove this picture' }).waitFor();
  expect(await phone.getByRole('button', { name: 'Report it unsafe' }).isDisabled()).toBe(true);
  await phone.getByLabel('The last reading was higher: 50,000 mi').check();
  expect(await seriousAxeFaults(phone)).toEqual([]);
  await press(phone, 'Report it unsafe');
  await shown(phone, 'CX21 ABC is off the road');
  await phone.reload();
  await shown(phone, 'CX21 ABC is off the road');
  await phone.context().setOffline(false);

  await desk.getByRole('tab', { name: 'Daily checks' }).click();
  await shown(desk, '49,000 mi');
  await desk.getByRole('button', { name: 'Picture', exact: true }).locator('img').waitFor();
  expect(await seriousAxeFaults(desk)).toEqual([]);
  await press(desk, 'Put back on the road', 'Put back on the road');
  await desk.getByRole('button', { name: 'Take off the road' }).waitFor();
  expect(await server.admin.list('vehicle_checks', { user_id: driver.id })).toHaveLength(1);
});

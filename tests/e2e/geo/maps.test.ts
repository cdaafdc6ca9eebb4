import { expect, onTestFinished, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { see } from '../../support/expectPage.ts';
import { addMap, firmWithMap, RIVERBY, startMapServer } from '../../support/maps.ts';
import { at, houseAt, riverby } from '../../support/osm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const asFile = (buffer) => ({ name: 'town.osm.pbf', mimeType: 'application/octet-stream', buffer });

test('an admin is offered the city’s map, is told what is wrong with a file, uploads one, and then downloads it', async () => {
  const firm = await server.firm();
  const mirror = await startMapServer();
  await server.admin.put('/object_settings', { object_settings: { map_server_url: mirror.url } });
  onTestFinished(() => server.admin.delete(`/cities/${firm.city.id}/map`));
  const page = await open(`${server.url}/admin/cities/${firm.city.id}`, { session: server.admin });
  await page.getByRole('link', { name: 'Add its map' }).click();
  await see(page.getByText('No deliveries to learn from yet'));

  await page.locator('input[type=file]').setInputFiles(asFile(RIVERBY.subarray(0, 5000)));
  await see(page.getByText(/damaged or cut short/));
  await page.locator('input[type=file]').setInputFiles(asFile(RIVERBY));
  await see(page.getByText('1,910'));
  await see(page.getByText(/^1 Dec 2026/));
  await see(page.getByText('1.2 mi × 1.2 mi'));
  expect([mirror.requests, await seriousAxeFaults(page)]).toEqual([[], []]);

  mirror.before = () => new Promise(() => {});
  await page.getByRole('button', { name: 'Download a map' }).click();
  expect(await page.getByRole('radio', { name: /The Whole Land.*too large/ }).isDisabled()).toBe(true);
  expect(await page.getByRole('radio', { name: /Rivershire.*suggested/ }).isChecked()).toBe(true);
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  await see(page.getByRole('progressbar', { name: 'Downloading' }));
  await page.getByRole('button', { name: 'Cancel' }).click();

  mirror.before = null;
  await page.getByRole('button', { name: 'Download a map' }).click();
  await page.getByRole('radio', { name: /Rivershire/ }).check();
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  const refresh = page.getByRole('button', { name: 'Refresh the map' });
  await see(refresh);
  mirror.file = riverby().bytes({ date: '2026-12-24T12:00:00Z' });
  await refresh.click();
  await see(page.getByText(/^24 Dec 2026/));

  await page.getByRole('button', { name: 'Remove the map' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove the map' }).click();
  await see(page.getByRole('button', { name: 'Upload a file' }));
});

test('where two places fit an address, a person is shown both and chooses', async () => {
  const firm = await firmWithMap(server);
  const twins = riverby();
  twins.house(at(9000, 0), 'Ferry Road', '30', undefined, { 'addr:city': 'Hillview' });
  await addMap(server, firm.city, twins.bytes());
  const order = await firm.order({ address_line_1: '30 Ferry Road', postal_code: null, location: null });
  const page = await open(`${server.url}/admin/orders/pins`, { session: await firm.staff('controller') });
  await page.getByRole('button', { name: 'Set pin' }).click();
  await page.getByLabel('Find a street or postcode').click();
  await see(page.getByRole('option', { name: /30 Ferry Road, Hillview.*© OpenStreetMap/ }));
  await page.getByRole('option', { name: /30 Ferry Road, Riverby/ }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await see(page.getByText('Every live order has its pins.'));
  expect((await server.admin.get(`/orders/${order.id}`)).location).toEqual(houseAt('Ferry Road', 30));
});

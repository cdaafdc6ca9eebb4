import { expect, test } from 'vitest';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const brand = async () => (await server.anonymous.get('/config')).brand;
const set = (object_settings) => server.admin.send('PUT', '/object_settings', { object_settings });

test('anyone may read the firm’s trading name, or else its legal one, and its colour', async () => {
  expect(await brand()).toEqual({ name: 'Waybill', colour: '#2b55d4', logo_url: null });
  await set({ firm_name: 'Swift Couriers Ltd' });
  expect((await brand()).name).toBe('Swift Couriers Ltd');
  await set({ brand_name: 'Swift', brand_colour: '#FFCC00' });
  expect(await brand()).toMatchObject({ name: 'Swift', colour: '#ffcc00' });
  expect((await set({ brand_colour: 'red; x' })).status).toBe(422);
});

test('its logo has a public address, which changes with it', async () => {
  const upload = () => server.admin.put('/firm/logo', PNG, { 'content-type': 'image/png' });
  await upload();
  const { logo_url } = await brand();
  const shown = await fetch(server.url + logo_url);
  expect(Buffer.from(await shown.arrayBuffer())).toEqual(Buffer.from(PNG));
  await upload();
  expect((await brand()).logo_url).not.toBe(logo_url);
  await server.admin.delete('/firm/logo');
  expect((await fetch(server.url + logo_url)).status).toBe(404);
});

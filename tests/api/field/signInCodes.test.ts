import { expect, test } from 'vitest';
import { MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function makeCode(driver) {
  const { url, short_code } = await server.admin.post(`/users/${driver.id}/sign_in_code`);
  return { link: url.split('#code=')[1], short: short_code };
}
const send = (code, from = '198.51.100.1') =>
  server.anonymous.send('POST', `${MOBILE}/sessions/code`, { code }, { 'x-forwarded-for': from });
const use = async (code, from) => (await send(code, from)).status;
const newDriver = async () => (await server.firm()).driver();

test.each([
  ['link', 'short'],
  ['short', 'link'],
])('a code works once as a %s, and then not as a %s either, and only for 15 minutes', async (one, other) => {
  const driver = await newDriver();
  const [first, second, third] = [await makeCode(driver), await makeCode(driver), await makeCode(driver)];
  expect((await send(first[one])).body.id).toBe(driver.id);
  expect([await use(first[one]), await use(first[other])]).toEqual([401, 401]);
  expect((await Promise.all([use(second[one]), use(second[other])])).sort()).toEqual([200, 401]);
  await server.pass(901);
  expect(await use(third[one])).toBe(401);
});

test('only a driver gets a code, and it ends with their access', async () => {
  expect((await server.admin.send('POST', `/users/${server.admin.id}/sign_in_code`)).status).toBe(422);
  const driver = await newDriver();
  const { short } = await makeCode(driver);
  await server.admin.put(`/users/${driver.id}`, { user: { email: `new.${driver.email}` } });
  expect(await use(short)).toBe(401);
});

test('a short code is read in any case and spacing, and with O for 0 and l for 1', async () => {
  const driver = await newDriver();
  let short = '';
  while (!/0.*1|1.*0/.test(short)) {
    ({ short } = await makeCode(driver));
    expect(short).toMatch(/^[0-9A-HJKMNP-TV-Z]{5}-[0-9A-HJKMNP-TV-Z]{5}$/);
  }
  const typed = [...short.replace('-', '').toLowerCase()].join(' ').replaceAll('0', 'O').replaceAll('1', 'l');
  expect(await use(` ${typed} `)).toBe(200);
});

test('wrong short codes lock out only the one who typed them, and never a link', async () => {
  const driver = await newDriver();
  const [first, second] = [await makeCode(driver), await makeCode(driver)];
  const stranger = '203.0.113.9';
  expect((await send('AAAAA-AAAAA', stranger)).body.message).toMatch(/^That code is wrong/);
  const statuses = await Promise.all(Array.from({ length: 24 }, (_, n) => use(`AAAAA-AAA${n}`, stranger)));
  expect(statuses.sort()).toEqual([...Array(19).fill(401), ...Array(5).fill(429)]);
  expect(await use(first.short, stranger)).toBe(429);
  expect([await use(first.short), await use(second.link, stranger)]).toEqual([200, 200]);
  await server.pass(901);
  expect(await use((await makeCode(driver)).short, stranger)).toBe(200);
});

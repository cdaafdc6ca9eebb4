import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { north } from '../../support/firm.ts';
import {
  assignOrder,
  chooseDriver,
  goTo,
  moveStop,
  openRoute,
  POCKET,
  sheetOf,
  takeOff,
} from '../../support/pocket.ts';
import { phoneFaultsOf } from '../../support/screens.ts';
import { useServer } from '../../support/server.ts';
import { writeToOffice } from '../../support/talk.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

test('an owner runs the day from a phone', async () => {
  const firm = await server.firm();
  const ann = await firm.driver({ first_name: 'Ann', mobile: '+447700900111', at: north(-600) });
  const bo = await firm.driver({ first_name: 'Bo', at: north(-900) });
  const order = (address_line_1, metres, more) =>
    firm.order({ assign_policy: 'manual', address_line_1, location: north(metres), ...more });
  const near = await order('1 Near Street', 0);
  const late = await order('2 Late Lane', 900, { job_at: minutesAgo(300) });
  const page = await open(`${server.url}/admin/dispatch`, { ...POCKET, session: server.admin });
  const tap = (name, within = page) => within.getByRole('button', { name, exact: true }).tap();
  const fits = () => expect.poll(() => phoneFaultsOf(page)).toEqual([]);
  const driverOf = async ({ id }) => (await server.admin.get(`/orders/${id}`)).user_id;
  const sheet = sheetOf(page);

  // What is late comes first, and is given to a driver who can be rung beforehand.
  await expectPage(page.locator('.card')).toHaveText([/2 Late Lane.* late/, /1 Near Street/]);
  await page.getByRole('list', { name: 'At risk' }).getByRole('button').tap();
  await fits();
  expect(await seriousAxeFaults(page)).toEqual([]);
  await tap('Assign', sheet);
  await expectPage(page.getByRole('link', { name: 'Call Ann' })).toHaveAttribute('href', 'tel:+447700900111');
  await fits();
  await chooseDriver(page, ann);
  await see(sheet.getByText(`${late.number} given to Ann`));

  await assignOrder(page, near, bo);
  await assignOrder(page, near, ann);
  await fits();
  expect([await driverOf(late), await driverOf(near)]).toEqual([ann.id, ann.id]);

  const drops = (await openRoute(page, ann)).filter({ hasText: 'Delivery' });
  const showsDrops = (...orders) => expectPage(drops).toContainText(orders.map(({ number }) => number));
  await showsDrops(late, near);
  await moveStop(page, ann, near, 'earlier');
  await showsDrops(near, late);
  await moveStop(page, ann, near, 4);
  await showsDrops(late, near);
  await fits();
  await takeOff(page, ann, late);
  expect(await driverOf(late)).toBeNull();
  await showsDrops(near);
  await tap('Undo', sheet);
  await showsDrops(late, near);

  await goTo(page, 'Map');
  await tap('Show everything');
  await fits();

  await goTo(page, 'Orders');
  await tap('New order');
  const form = page.getByRole('dialog');
  const typed = {
    'First name': 'Dee',
    'Last name': 'Caller',
    Email: 'dee@example.com',
    'House number': '7',
    Street: 'Mill Road',
    Postcode: 'NP20 2PW',
  };
  for (const [label, text] of Object.entries(typed)) await form.getByLabel(label).first().fill(text);
  await fits();
  await tap('Next');
  // Two taps in a row on Next would count as a double one.
  await form.getByLabel('Parcels').tap();
  await form.getByLabel('Parcels').fill('2');
  await fits();
  await tap('Next');
  await tap('Create order');
  await see(page.getByRole('link', { name: /7 Mill Road.*Dee Caller/ }));

  await ann.report(near, { event_type: 'message', text: 'The gate is locked' });
  await goTo(page, 'Tickets');
  await page.getByRole('link', { name: 'New message' }).tap();
  await see(page.getByRole('log').getByText('The gate is locked'));
  await page.getByRole('main').getByRole('textbox').fill('Try 1234');
  await tap('Send');
  await see(page.getByRole('log').getByText('Try 1234'));
  await fits();

  await writeToOffice(ann, { text: 'Flat tyre' });
  await see(page.getByRole('navigation').getByRole('link', { name: '1 Messages' }));
  await openRoute(page, ann);
  await page.getByRole('link', { name: /^Ann .*: 1 / }).tap();
  await see(page.getByRole('log').getByText('Flat tyre'));
  await fits();

  await tap('Show or hide the menu');
  await page.getByRole('dialog', { name: 'Menu' }).getByRole('link', { name: 'Companies' }).tap();
  await see(page.getByRole('heading', { name: 'Companies' }));
  await expectPage(page.getByRole('dialog')).toHaveCount(0);
});

import { expectPage, see } from './expectPage.ts';

// Steps of an owner who runs the day from the console on a phone, in English. Each starts from any page.

export const POCKET = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export const sheetOf = (page) => page.getByRole('region', { name: 'Selection' });

const fullName = ({ first_name, last_name }) => `${first_name} ${last_name}`;

/** By the bottom bar. */
export const goTo = (page, name) =>
  page.getByRole('navigation', { name: 'Operate' }).getByRole('link', { name }).tap();

/** Opens an order's page by the search in the header. */
export async function findOrder(page, order) {
  await page.getByRole('banner').getByRole('combobox').fill(order.number);
  await page.getByRole('option', { name: order.number }).first().tap();
  await see(page.getByRole('heading', { name: order.number, level: 1 }));
}

/** In the list of drivers that Assign or Reassign has opened. */
export async function chooseDriver(page, driver) {
  await page
    .getByRole('dialog')
    .getByRole('button', { name: fullName(driver) })
    .tap();
  await expectPage(page.getByRole('dialog')).toHaveCount(0);
}

/** Assigns or reassigns any order, from its page. */
export async function assignOrder(page, order, driver) {
  await findOrder(page, order);
  await page.getByRole('button', { name: /^(Assign|Reassign)$/ }).tap();
  await chooseDriver(page, driver);
  await see(page.getByRole('link', { name: `Call ${fullName(driver)}` }));
}

/** Gives the cards of the driver's remaining stops. */
export async function openRoute(page, driver) {
  await goTo(page, 'Dispatch');
  await page.getByRole('tab', { name: 'Drivers' }).tap();
  await page
    .getByRole('list', { name: 'Drivers' })
    .getByRole('link', { name: fullName(driver) })
    .first()
    .tap();
  return page.getByRole('list', { name: 'Remaining stops' }).getByRole('button');
}

async function openStop(page, driver, order, kind) {
  const stops = await openRoute(page, driver);
  await stops.filter({ hasText: new RegExp(`${kind} · ${order.number}`) }).tap();
}

/** `to` is 'earlier', 'later', or another place on the route, from 1. */
export async function moveStop(page, driver, order, to, kind = 'Delivery') {
  await openStop(page, driver, order, kind);
  const sheet = sheetOf(page);
  if (typeof to === 'number') await sheet.getByRole('combobox').selectOption({ index: to - 1 });
  else await sheet.getByRole('button', { name: `Move the stop ${to}` }).tap();
  await see(sheet.getByText('Stops reordered'));
}

/** Takes an order from its driver, and leaves it unassigned. */
export async function takeOff(page, driver, order) {
  await openStop(page, driver, order, 'Delivery');
  await sheetOf(page).getByRole('button', { name: 'Take off' }).tap();
  await see(sheetOf(page).getByText(`${order.number} unassigned`));
}

import { test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { CENTRE, north } from '../../support/firm.ts';
import { goTo } from '../../support/menu.ts';
import { fill, fillDriver, hear, input, setUpFirm, startWork, submit, typedPoint } from './steps.ts';

const open = useBrowser();
/** The cash-up is of one local day, so the city lies where midnight is not near. */
const ZONE = [22, 23].includes(new Date().getUTCHours()) ? 'Asia/Tokyo' : 'Europe/London';

/** This owner leaves the set-up after its first step, and makes each record on its own page. */
async function makeRecords(office) {
  async function start(list) {
    await goTo(office, list);
    await office.getByRole('link', { name: 'Create' }).first().click();
  }
  await start('Companies');
  await fill(office, { name: 'Curry House', postal_code: 'NP20 1FX', delivery_fee: '4.5', phone: '12' });
  await submit(office);
  await see(office.getByText('Could not create it: Phone: Not a possible phone number'));
  await expectPage(input(office, 'phone')).toHaveAttribute('aria-invalid', 'true');
  await fill(office, { phone: '020 7946 0123' });
  await submit(office);

  await see(office.getByRole('heading', { name: 'Curry House' }));
  await start('Sites');
  await fill(office, { name: 'Kitchen', address_line_1: '1 High Street', postal_code: 'NP20 1FX' });
  await office.locator('.map').click();
  await submit(office);

  await see(office.getByRole('heading', { name: 'Kitchen' }));
  await start('Drivers');
  const noor = await fillDriver(office, 'Noor', 'Rider', '07700 900456');
  await submit(office);
  await see(office.getByRole('heading', { name: 'Noor Rider' }));
  await start('Drivers');
  const sam = await fillDriver(office, 'Sam', 'Spare', '07700 900457');
  await submit(office);
  await see(office.getByRole('heading', { name: 'Sam Spare' }));
  return { noor, sam };
}

/** Three calls in one sitting of the form. The last caller has rung before. */
async function takeCalls(office) {
  const lookUp = office.getByRole('combobox', { name: 'Find a customer' });
  const drop = (name) => input(office, `drops.0.${name}`);
  async function newCaller(phone, first_name, number, metres) {
    await lookUp.fill(phone);
    const typed = { first_name, last_name: 'Jones', number, street: 'Park Road', postal_code: 'NP20 2PW' };
    for (const [name, value] of Object.entries(typed)) await drop(name).fill(value);
    await expectPage(drop('phone')).toHaveValue(phone);
    await office.getByRole('textbox', { name: 'Location' }).fill(typedPoint(north(metres)));
  }
  async function book(cash, button) {
    await press(office, 'Next');
    await drop('cash_due').fill(cash);
    await office.keyboard.press('Enter');
    await see(office.getByText(`Cash to collect £${cash}`));
    await see(office.getByText('Total £4.50'));
    await press(office, button);
  }

  await goTo(office, 'Dispatch');
  await press(office, 'New order');
  await newCaller('07700 900111', 'Cara', '4', 600);
  await press(office, 'Next', 'Let a phone number do from now on');
  await expectPage(office.getByText('Email *')).toHaveCount(0);
  await book('18.50', 'Create and take another');
  await newCaller('07700 900222', 'Ben', '90', 900);
  await book('12.00', 'Create and take another');
  await lookUp.fill('07700 900222');
  await office.getByRole('option', { name: 'Ben Jones' }).click();
  await book('3.20', 'Create order');
  await see(office.getByRole('tab', { name: 'Unassigned 3' }));
}

async function acceptOffers(phone, count) {
  for (let taken = 1; taken <= count; taken++) {
    await hear(phone.getByRole('button', { name: /^Offers \d/ }));
    await phone.getByRole('button', { name: /^Offers/ }).click();
    // The firm has set no pay.
    await see(phone.getByText('New offer', { exact: true }).first());
    await press(phone, 'Accept');
    await see(phone.getByText(`Parcels: ${taken}`));
  }
}

test('a restaurant courier sets up, takes phone orders at a rush, loses a driver mid-delivery, and cashes up', async () => {
  const { office, url } = await setUpFirm(
    open,
    { name: 'Usk', country: 'United Kingdom', at: CENTRE },
    { timezoneId: ZONE },
  );
  const emails = await makeRecords(office);
  await takeCalls(office);

  const noor = await startWork(open, url, { email: emails.noor, at: north(-300) }, 'Not now', 'Clock in');
  await acceptOffers(noor, 3);
  await press(noor, 'Set off', 'I have arrived', 'Pick up', 'Picked up');
  await see(noor.getByText('Collect £18.50'));
  await press(noor, 'I have arrived', 'Hand over', 'Delivered', 'Send now');
  await see(noor.getByRole('heading', { name: '90 Park Road' }));

  // Noor has a puncture, with two orders on board.
  const sam = await startWork(open, url, { email: emails.sam, at: north(-600) }, 'Not now', 'Clock in');
  await expectPage(office.getByRole('listitem', { name: 'Noor Rider' }).locator('.stop')).toHaveCount(2);
  await press(office, 'Actions for Noor Rider');
  await office.getByRole('menuitem', { name: 'Select this driver’s orders' }).click();
  await press(office, 'Change driver');
  await office.getByRole('dialog').getByText('Sam Spare').click();
  await see(office.getByText('Order assigned'));
  const toKeep = noor.getByText(/^Keep \S+, \S+ for Sam Spare, who will collect them from you/);
  await hear(toKeep);
  await press(office, 'Actions for Noor Rider');
  await office.getByRole('menuitem', { name: 'Clock out' }).click();
  await press(office, 'Clock out');

  // Both orders are for one door.
  await hear(sam.getByText('Stops left: 2'));
  await see(sam.getByRole('heading', { name: 'Noor Rider' }));
  await press(sam, 'Accept', 'Set off', 'I have arrived', 'Pick up', 'Picked up');
  await see(sam.getByText('Collect £15.20'));
  await press(sam, 'I have arrived', 'Hand over', 'Delivered', 'Send now');
  await see(sam.getByText('Nothing to carry'));
  await hear(noor.getByText('You are clocked out'));
  await expectPage(toKeep).toHaveCount(0);

  await goTo(office, 'Cash-up');
  const takeCash = (name) => office.getByRole('row', { name }).getByRole('button').click();
  await takeCash('Noor Rider');
  await press(office, 'Save');
  await see(office.getByRole('row', { name: 'Noor Rider £18.50 £18.50 £18.50 £0.00 £0.00' }));
  await takeCash('Sam Spare');
  await fill(office, { amount: '15' });
  await press(office, 'Save');
  await see(office.getByRole('row', { name: 'Sam Spare £15.20 £15.20 £15.00 -£0.20 £0.20' }));
});

import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { press, sign } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { north } from '../../support/firm.ts';
import { goTo, openTab } from '../../support/menu.ts';
import {
  expectSound,
  fill,
  fillDriver,
  hear,
  pick,
  setUpFirm,
  startWork,
  submit,
  typedPoint,
} from './steps.ts';

const open = useBrowser();
const ITALY = { locale: 'it-IT', timezoneId: 'Europe/Rome' };
const BOLOGNA = { lat: 44.494, lng: 11.343 };
const TRAINING = 'Corso farmaci';

const place = (office, point) => office.getByRole('textbox', { name: 'Posizione' }).fill(typedPoint(point));
const create = (office) => office.getByRole('link', { name: 'Crea', exact: true }).first().click();

/** Nobody chooses a language, a currency or a unit: the browser is Italian, and that is enough. */
async function setUpPharmacy(office) {
  await goTo(office, 'Requisiti');
  await create(office);
  await fill(office, { name: TRAINING });
  await submit(office);
  await see(office.getByRole('heading', { name: TRAINING }));

  await goTo(office, 'Aziende');
  await create(office);
  await fill(office, { name: 'Farmacia Centrale', postal_code: '40121', delivery_fee: '4,50' });
  await office.getByLabel('Costo per km').fill('0,50');
  await pick(office, 'market_sector_id', 'Farmacia');
  await pick(office, 'exception_ids', TRAINING);
  await submit(office);
  await see(office.getByRole('heading', { name: 'Farmacia Centrale' }));

  await goTo(office, 'Sedi');
  await create(office);
  await fill(office, { name: 'Banco', address_line_1: 'Via Rizzoli 4', postal_code: '40125' });
  await place(office, BOLOGNA);
  await submit(office);
  await see(office.getByRole('heading', { name: 'Banco' }));

  await goTo(office, 'Corrieri');
  await create(office);
  const untrained = await fillDriver(office, 'Luca', 'Neri', '347 1234567');
  await submit(office);
  await see(office.getByRole('heading', { name: 'Luca Neri' }));
  await goTo(office, 'Corrieri');
  await create(office);
  const trained = await fillDriver(office, 'Marta', 'Bianchi', '347 1234568');
  await pick(office, 'exception_ids', TRAINING);
  await submit(office);
  await see(office.getByRole('heading', { name: 'Marta Bianchi' }));
  return { trained, untrained };
}

async function demandProofs(office) {
  await goTo(office, 'Impostazioni del servizio');
  await openTab(office, 'Prove');
  for (const name of ['Consegna: firma', 'Consegna: PIN']) {
    await office.getByRole('combobox', { name }).click();
    await office.getByRole('option', { name: 'Obbligatorio' }).click();
  }
  await submit(office);
  await see(office.getByText('Salvato', { exact: true }));
}

/** Every day, at a time that is about to come. */
async function bookStandingOrder(office) {
  await goTo(office, 'Ordini ricorrenti');
  await create(office);
  await fill(office, {
    name: 'Insulina',
    first_name: 'Anna',
    last_name: 'Verdi',
    phone: '051 123456',
    address_line_1: 'Via Zamboni 12',
  });
  await place(office, north(4000, BOLOGNA));
  await office.getByRole('combobox', { name: 'Giorni' }).click();
  for (const day of await office.getByRole('option').all()) await day.click();
  await office.keyboard.press('Escape');
  await fill(office, {
    job_time: DateTime.now().setZone(ITALY.timezoneId).plus({ seconds: 100 }).toFormat('HH:mm'),
  });
  await submit(office);
  await see(office.getByRole('heading', { name: 'Insulina' }));
}

test('an Italian pharmacy’s standing order is priced in euros by the km, waits for a trained driver, and needs a PIN and a signature', async () => {
  const { office, url } = await setUpFirm(open, { name: 'Bologna' }, ITALY);
  const { trained, untrained } = await setUpPharmacy(office);
  await demandProofs(office);
  const clockIn = (email, at) => startWork(open, url, { email, at, ...ITALY }, 'Non ora', 'Inizia il turno');
  const luca = await clockIn(untrained, BOLOGNA);
  await bookStandingOrder(office);

  await office
    .getByRole('navigation')
    .getByRole('link', { name: /^Ordini( \d+)?$/ })
    .click();
  await office
    .getByRole('row', { name: /Via Zamboni 12.*7,50\s€/ })
    .first()
    .getByRole('link')
    .first()
    .click();
  await see(office.getByText(/Nessun corriere in servizio può prenderlo/));
  await see(office.getByText(/6\skm/).first());
  await expectSound(office);

  const marta = await clockIn(trained, north(-300, BOLOGNA));
  await hear(marta.getByText('Tragitto di circa 6 km'));
  await see(luca.getByText('Niente da portare'));
  await press(marta, 'Accetta', 'Parti', 'Sono sul posto', 'Ritira', 'Ritirato');
  await see(marta.getByRole('heading', { name: 'Via Zamboni 12' }));
  await press(marta, 'Sono sul posto', 'Consegna');
  await see(marta.getByText('Manca ancora: Firma, PIN del cliente'));

  await press(office, 'Link di tracciamento');
  const link = await office.getByRole('link', { name: 'Apri la pagina' }).getAttribute('href');
  await press(office, 'Chiudi');
  const customer = await open(link, { ...PHONE, ...ITALY });
  const pin = await customer.getByText(/^\d{4}$/).innerText();

  await sign(marta, 'Firma');
  const pinInput = marta.getByRole('textbox', { name: 'PIN del cliente' });
  await pinInput.fill(pin === '0000' ? '1111' : '0000');
  await press(marta, 'Consegnato');
  await see(marta.getByText('Il PIN è errato'));
  expect(await customer.getByText(pin, { exact: true }).isVisible()).toBe(true);
  await pinInput.fill(pin);
  await press(marta, 'Consegnato', 'Invia ora');
  await see(marta.getByText('Niente da portare'));
  await see(customer.getByRole('heading', { level: 1, name: /consegnat/i }));

  await see(office.locator('[aria-current=step]', { hasText: 'Completat' }));
  await press(office, 'Vedi le prove');
  await see(office.getByAltText('Firma'));
});

// What a round of 100 drops costs a driver's phone, in data and in waiting. Bytes are counted with their headers, over
// plain HTTP/1.1. The ten-hour day adds what the app sends by the clock, and leaves out pictures, map tiles and TLS.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { launchChromium, newPage, PHONE } from '../support/browser.ts';
import { press, setSignal, signInOnPhone } from '../support/driverApp.ts';
import { CENTRE, MOBILE } from '../support/firm.ts';
import { serveTown } from './maps/serveTown.ts';

const NEWPORT = { name: 'Newport', country: 'GB', time_zone: 'Europe/London', location: CENTRE };
const DROPS = 100;
const DAY_SECONDS = 10 * 3600;
/** How often the app calls by the clock alone, with a van that never stands still. */
const EVERY_SECONDS = { pulse: 46, positions: 20, day: 240 };

const anyOf = (list) => list[Math.floor(Math.random() * list.length)];
const digits = (count) => Array.from({ length: count }, () => Math.floor(10 * Math.random())).join('');
const word = () =>
  Array.from({ length: 3 }, () => anyOf([...'bcdfghlmnprstw']) + anyOf([...'aeiou'])).join('');
const kB = (bytes) => Number((bytes / 1000).toFixed(1));

/** Passes connections on to `url`, and notes the bytes of each request with its reply, headers and all. */
async function meter(url) {
  const calls = [];
  const proxy = createServer((phone) => {
    const server = connect(new URL(url).port, '127.0.0.1');
    let call;
    phone.on('data', (bytes) => {
      const path = /^(?:GET|POST|PUT) ([^ ?]+)/.exec(bytes.toString('latin1', 0, 200))?.[1];
      if (path) {
        call = { name: path.startsWith(MOBILE) ? path.slice(MOBILE.length + 1) : 'app', bytes: 0 };
        calls.push(call);
      }
      call.bytes += bytes.length;
    });
    server.on('data', (bytes) => {
      call.bytes += bytes.length;
    });
    for (const socket of [phone, server]) socket.on('error', () => {});
    phone.pipe(server).pipe(phone);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return { calls, url: `http://127.0.0.1:${proxy.unref().address().port}` };
}

async function loadedRound({ admin, firm }, doors) {
  const driver = await firm.driver({ transport_type: 'van' });
  for (const door of doors.toSorted(() => Math.random() - 0.5).slice(0, DROPS))
    await firm.order({
      ...{
        first_name: word(),
        last_name: word(),
        email: `${word()}.${word()}@example.com`,
        phone: `07700 900${digits(3)}`,
      },
      ...{ address_line_1: `${door.house_number} ${door.street}`, postal_code: door.postcode || 'NP20 1AA' },
      ...{
        location: { lat: Number(door.lat), lng: Number(door.lng) },
        external_id: digits(8),
        weight: Number(digits(4)) + 1,
      },
      note: Math.random() < 0.2 ? `${word()} ${word()} ${word()} ${word()}` : undefined,
      items: [{ name: `${word()} ${word()}`, quantity: 1 }],
    });
  const { runs } = await admin.post(`/warehouses/${firm.place.id}/manual_flush`, {
    num_of_runs: 1,
    break_minutes: 0,
  });
  await admin.post(`/runs/${runs[0].id}/assign`, { user_id: driver.id });
  return driver;
}

async function dayOnTheWire({ calls, url }, { app_token }) {
  async function ask(more) {
    const reply = await fetch(`${url}${MOBILE}/day`, {
      headers: { authorization: `Token token=${app_token}`, ...more },
    });
    await reply.arrayBuffer();
    return { etag: reply.headers.get('etag'), bytes: calls.at(-1).bytes };
  }
  const gzip = (await ask({ 'accept-encoding': 'gzip' })).bytes;
  let [before, last] = [undefined, await ask({ 'accept-encoding': 'br' })];
  const brotli = last.bytes;
  // The ETAs of a new route change until its road times are known.
  while (last.etag !== before) [before, last] = [last.etag, await ask({ 'if-none-match': last.etag })];
  return { gzip, brotli, unchanged: last.bytes };
}

/** From the tap until the frame in which `text` is on the page. */
function timeTap(page, name, text) {
  return page
    .getByRole('button', { name, exact: true })
    .last()
    .evaluate(async (button, text) => {
      const began = performance.now();
      button.click();
      do await new Promise(requestAnimationFrame);
      while (![...document.querySelectorAll('h2, .undo')].some((each) => each.textContent.startsWith(text)));
      await new Promise((resume) => setTimeout(resume));
      return Math.round(performance.now() - began);
    }, text);
}

async function slowedOffline(page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await setSignal(page, false);
  const times = { opening: [], Stops: [], 'I have arrived': [], Delivered: [] };
  for (let round = 0; round < 5; round++) {
    await page.reload();
    await page.waitForFunction(() => document.querySelector('footer .big'));
    times.opening.push(Math.round(await page.evaluate(() => performance.now())));
    times.Stops.push(await timeTap(page, 'Stops', 'Stops left'));
    await press(page, 'Close');
    times['I have arrived'].push(await timeTap(page, 'I have arrived', 'Arrived ·'));
    times.Delivered.push(await timeTap(page, 'Delivered', 'Delivered ·'));
  }
  await setSignal(page, true);
  await tools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  return times;
}

/** Each step is sent and answered by itself, as when minutes pass between them. */
async function deliverTheRest(page) {
  const answered = () => page.waitForResponse(/\/day$/).then(() => sleep(150));
  while (await page.getByRole('article').isVisible())
    for (const name of ['I have arrived', 'Delivered'])
      await Promise.all([answered(), press(page, name, 'Send now')]);
}

function wholeDay(calls) {
  const bytesOf = (name) => calls.filter((call) => call.name === name).map(({ bytes }) => bytes);
  const total = (all) => all.reduce((sum, each) => sum + each, 0);
  const byClock = Object.entries(EVERY_SECONDS).map(([name, seconds]) => [
    `${name}, by the clock`,
    ((total(bytesOf(name)) / bytesOf(name).length) * DAY_SECONDS) / seconds,
  ]);
  const parts = [['as worked', total(calls.map(({ bytes }) => bytes))], ...byClock];
  return Object.fromEntries(
    [...parts, ['in all', total(parts.map(([, bytes]) => bytes))]].map(([name, bytes]) => [
      name,
      kB(bytes / 1000),
    ]),
  );
}

/** `phone DIR`, where DIR has Newport's addresses.csv. The doors and names are drawn afresh for each run. */
export default async function phone([folder]) {
  if (!folder) throw new Error('phone DIR');
  const doors = parse(readFileSync(join(folder, 'addresses.csv')), { columns: true });
  const browser = await launchChromium();
  async function measure(town) {
    const driver = await loadedRound(town, doors);
    console.log(
      'GET /day before loading, bytes of request and reply with their headers:',
      await dayOnTheWire(await meter(town.url), driver),
    );
    const { calls, url } = await meter(town.url);
    const page = await newPage(browser, {
      ...PHONE,
      permissions: ['geolocation'],
      geolocation: { latitude: CENTRE.lat, longitude: CENTRE.lng },
    });
    await page.goto(`${url}/driver`);
    await signInOnPhone(page, driver);
    await press(page, 'Not now', 'Accept', 'Set off', 'I have arrived', 'Pick up', 'Picked up', 'Send now');
    while (
      (await driver.orders()).some(
        ({ status }) => status.startsWith('pickup_a') || status.startsWith('pickup_s'),
      )
    )
      await sleep(500);
    await page.evaluate(() => navigator.serviceWorker.ready);
    console.log('With the processor slowed four times and no signal, ms:', await slowedOffline(page));
    await deliverTheRest(page);
    console.log('A ten-hour day, MB:', wholeDay(calls));
  }
  await serveTown(NEWPORT, measure, { warehouse: true }).finally(() => browser.close());
}

import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const PICTURE = { name: 'gate.png', mimeType: 'image/png', buffer: PNG };

/** No test can reach the system's notifications, so the worker is handed the event. */
const tapPush = (phone) =>
  phone
    .context()
    .serviceWorkers()[0]
    .evaluate(() => {
      const tap = {
        notification: { tag: 'messages', close() {} },
        waitUntil: (work) => work.catch(() => undefined),
      };
      dispatchEvent(Object.assign(new Event('notificationclick'), tap));
    });

test('the office and a driver talk through a lost signal and a reload', async () => {
  const driver = await (await server.firm()).driver({ first_name: 'Ann', last_name: 'Lee' });
  const phone = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(phone, driver);
  await press(phone, 'Not now');
  await phone.evaluate(() => navigator.serviceWorker.ready);
  const desk = await open(`${server.url}/admin/messages?driver=${driver.id}`, { session: server.admin });
  const [onDesk, onPhone] = [desk.getByRole('log'), phone.getByRole('log')];

  await desk.locator('input[type=file]').setInputFiles(PICTURE);
  await see(desk.getByRole('button', { name: 'Picture', exact: true }));
  await desk.getByLabel('Write a message').fill('Use this gate');
  await desk.keyboard.press('Enter');
  await see(onDesk.getByText('Not read yet'));
  const banner = phone.getByRole('button', { name: 'Office: Use this gate' });
  await see(banner);
  await desk.getByRole('link', { name: 'Dispatch', exact: true }).click();
  const lane = desk.getByRole('listitem', { name: 'Ann Lee' });
  await expectPage(lane.getByRole('link', { name: driver.mobile })).toHaveAttribute(
    'href',
    `tel:${driver.mobile}`,
  );

  await phone.context().setOffline(true);
  // Chromium lets a request slip through while an offline page reloads.
  await phone.context().route('**/api/**', (route) => route.abort());
  await banner.click();
  await see(onPhone.getByText('This picture shows once you have a signal.'));
  await press(phone, 'On my way');
  await phone.getByLabel('Add a picture').setInputFiles(PICTURE);
  await see(phone.getByRole('button', { name: 'Remove this picture' }));
  await phone.getByLabel('Message', { exact: true }).fill('It is locked');
  await press(phone, 'Send');
  await expectPage(onPhone.getByText('Not sent yet')).toHaveCount(2);
  // As a tap on a push opens an app that is closed.
  await phone.goto(`${server.url}/driver#messages`);
  await phone.reload();
  await expectPage(onPhone.getByText('Not sent yet')).toHaveCount(2);
  expect(await seriousAxeFaults(phone)).toEqual([]);

  await phone.context().unrouteAll();
  await phone.context().setOffline(false);
  await expectPage(onPhone.getByText('✓ Sent')).toHaveCount(2);
  await expectPage(onPhone.getByRole('img', { name: 'Picture' })).toHaveCount(2);
  await see(desk.getByRole('link', { name: 'Messages 2' }));
  await lane.getByRole('link', { name: 'Ann Lee: 2 unread messages' }).click();
  await expectPage(onDesk).toContainText(/Use this gate.*Read \d.*On my way.*It is locked/);
  await expectPage(onDesk.getByRole('img', { name: 'Picture' })).toHaveCount(2);
  await expectPage(onPhone.getByText('✓✓ Read')).toHaveCount(2);
  expect(await seriousAxeFaults(desk)).toEqual([]);

  await press(phone, 'Close');
  await expectPage(onPhone).toBeHidden();
  await tapPush(phone);
  await see(onPhone);
  await press(phone, 'Close');
  await press(desk, 'Broadcast');
  await desk.getByRole('dialog').getByLabel('Write a message').fill('The bridge is shut');
  await desk.getByRole('dialog').getByRole('button', { name: 'Send' }).click();
  await see(desk.getByText('Sent to Ann Lee'));
  await press(phone, 'Messages 1');
  await see(onPhone.getByText('The bridge is shut'));
});

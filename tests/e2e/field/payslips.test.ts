import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { billingFirm, PDF_TO_TEXT, pagesOf } from '../../support/billing.ts';
import { useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('a driver reads their payslip, saves its PDF, and with no signal still sees that it was paid', async ({
  skip,
}) => {
  skip(!PDF_TO_TEXT, 'pdftotext is not on PATH');
  const firm = await billingFirm(server);
  await firm.deliver();
  const today = new Date().toLocaleDateString('sv', { timeZone: firm.city.time_zone });
  const payslip = await firm.issue({
    party: 'driver',
    party_id: firm.driver.id,
    from: today,
    to: today,
    tax_percent: 0,
  });
  const phone = await openPhone(open, `${server.url}/driver`);
  await phone.setViewportSize({ width: 360, height: 640 });
  await signInOnPhone(phone, firm.driver);
  await press(phone, 'Not now', 'Today', 'Payslips');
  await phone.getByRole('button', { name: /£3\.00.*Not paid yet/ }).click();
  await phone.getByText(/· Delivery/).waitFor();
  const [file] = await Promise.all([phone.waitForEvent('download'), press(phone, 'Save the PDF')]);
  expect(pagesOf(readFileSync(await file.path()))[0]).toContain(payslip.number);

  const close = () => phone.getByRole('button', { name: 'Close' }).last().click();
  await firm.pay(payslip, 300);
  await close();
  await close();
  await press(phone, 'Payslips');
  await phone.getByText('Paid', { exact: true }).waitFor();
  await close();
  await phone.context().setOffline(true);
  await press(phone, 'Payslips');
  await phone.getByRole('alert').waitFor();
  expect(await phone.getByRole('dialog').innerText()).toMatch(/last looked.*£3\.00.*Paid/s);
});

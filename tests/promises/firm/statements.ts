import { PNG } from '../../support/pictures.ts';
import { until } from './steps.ts';

const dayAfter = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

export async function issueStatements({ admin, city, company }, driver) {
  const today = new Date().toLocaleDateString('sv', { timeZone: city.time_zone });
  const issue = (party, { id }, more) =>
    admin.post('/statements', { statement: { party, party_id: id, from: dayAfter(-2), to: today, ...more } });
  await admin.put('/firm/logo', PNG, { 'content-type': 'image/png' });
  await admin.put(`/companies/${company.id}`, {
    company: { billing_email: 'accounts@example.com', credit_limit: 0 },
  });
  await admin.put('/object_settings/global.0.invoice_schedule', { object_setting: { value: 'monthly' } });
  const statements = [
    await issue('company', company, { tax_percent: 20, email: true }),
    await issue('driver', driver),
  ];
  await admin.post('/statements/any/run', { party: 'company', city_id: city.id, from: today, to: today });
  await admin.post('/payments', { payment: { statement_id: statements[1].id, amount: 100 } });
  await admin.get(`/statements/${statements[0].id}?format=pdf`);
  await until(
    'a credit alert',
    async () => (await admin.list('notifications', { kind: 'over_credit_limit' }))[0],
  );
  return statements;
}

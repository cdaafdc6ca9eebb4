import { execFileSync } from 'node:child_process';
import { moneyFirm } from './money.ts';
import { findProgram } from './programs.ts';

export const JANUARY = { from: '2027-01-01', to: '2027-01-31' };
export const DAY_SECONDS = 86_400;

export const PDF_TO_TEXT = findProgram('pdftotext');

/** The words of a PDF as poppler lays them out, a string for each page. */
export const pagesOf = (pdf) =>
  execFileSync(PDF_TO_TEXT, ['-layout', '-', '-'], { input: pdf, encoding: 'utf8' })
    .split('\f')
    .slice(0, -1)
    .map((page) => page.replace(/[^\S\n]+/g, ' '));

/** A firm whose jobs cost 500 before 20% tax, with short ways to bill them and be paid. */
export async function billingFirm(server) {
  const firm = await moneyFirm(server);
  const driver = await firm.driver();
  const admin = () => server.admin;
  async function deliver({ cash, ...fields } = {}) {
    if (!cash) return firm.orderAt('delivery_done', driver, fields);
    const order = await firm.orderAt('delivery_arrived', driver, { cash_due: cash, ...fields });
    await driver.prove(order, 'delivery', { kind: 'collect_money', amount: String(cash) });
    await driver.report(order, { order_status: 'delivery_done' });
    return order;
  }
  const issue = (more) =>
    admin().post('/statements', {
      statement: { party: 'company', party_id: firm.company.id, ...JANUARY, tax_percent: 20, ...more },
    });
  return {
    ...firm,
    newDriver: firm.driver,
    driver,
    deliver,
    issue,
    /** Delivers as many jobs, and invoices them. */
    async invoice(jobs = 1, more) {
      for (let count = 0; count < jobs; count++) await deliver();
      return issue(more);
    },
    edit: (company) => admin().put(`/companies/${firm.company.id}`, { company }),
    pay: (statement, amount, more) =>
      admin().post('/payments', { payment: { statement_id: statement?.id, amount, ...more } }),
    credit: ({ id }, more) =>
      admin().post(`/statements/${id}/credit_notes`, { credit_note: { reason: 'Late', ...more } }),
    balances: (...statements) =>
      Promise.all(statements.map(async ({ id }) => (await admin().get(`/statements/${id}`)).balance)),
    account: () => admin().get(`/companies/${firm.company.id}/account`),
    async pdf({ id }, client = admin()) {
      const response = await fetch(`${server.url}/api/v2/statements/${id}?format=pdf`, {
        headers: { authorization: `Bearer ${client.token}` },
      });
      return Buffer.from(await response.arrayBuffer());
    },
  };
}

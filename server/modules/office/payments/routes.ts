import * as z from 'zod';
import type { Balance } from '../../../../domain/billing/accounts.ts';
import {
  AGES,
  accountEntryReply,
  balanceReply,
  companyAccountReply,
  creditCheckReply,
} from '../../../../domain/billing/accounts.ts';
import { statementReply } from '../../../../domain/billing/statements.ts';
import { range } from '../../../../domain/collections/lists.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { currency, id } from '../../../../domain/entities/fields.ts';
import { payment } from '../../../../domain/entities/payment.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { pageQuery } from '../../platform/records/listQuery.ts';
import { tableSource } from '../../platform/records/readRecords.ts';
import { readRoutes, writeRoutes } from '../../platform/records/routes.ts';
import { sendPage } from '../../platform/records/sendList.ts';
import { act } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { SHEET } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import { type Cell, type Sheet, soleCurrency, withUnit } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';
import { accountEntries, balances, companyAccount, companyAsHolder } from './accounts.ts';
import { checkCredit } from './creditLimits.ts';
import { setCreditAgainst } from './enterStatement.ts';
import type { PaymentInput } from './recordPayment.ts';
import { paymentExtras, recordPayment } from './recordPayment.ts';
import { reversePayment } from './reversePayment.ts';
import { payments } from './rules.ts';

const read = allow('statements', 'read');

function agedDebtSheet(rows: readonly Balance[], language: Language): Sheet {
  const text = (key: string): string => translate(language, key);
  const ages = range(0, AGES.length + 1).map((age) => text(`debt.ages.${age}`));
  const rowOf = ({ name, aged, credit, balance, currency }: Balance): Cell[] => [
    name,
    ...[...aged, -credit || 0, balance].map((amount) => amount / minorUnitsPerMajor(currency)),
    currency,
  ];
  return {
    headings: [
      text('fields.company_id'),
      ...[...ages, text('debt.credit'), text('statements.balance')].map((heading) =>
        withUnit(heading, soleCurrency(rows)),
      ),
      text('fields.currency'),
    ],
    batches: [rows.map(rowOf)],
  };
}

function accountRoutes(api: Api): void {
  const whose = z.object({ city_id: id().optional(), company_id: id().optional() });
  api.get(
    '/aged_debt',
    { config: read, schema: { querystring: whose, response: { 200: z.array(balanceReply) } } },
    (request) => balances(readingFor(request), request.query),
  );
  api.get(
    '/aged_debt/export',
    {
      config: read,
      schema: { querystring: whose.extend({ format: sheetFormat }), response: { 200: SHEET } },
    },
    (request, reply) =>
      sendSheet(reply, 'aged-debt', request.query.format, async () =>
        agedDebtSheet(await balances(readingFor(request), request.query), languageOf(request)),
      ),
  );

  const querystring = z.object({ currency: currency().optional() });
  api.get(
    '/companies/:id/account',
    { config: read, schema: { params: byId, querystring, response: { 200: companyAccountReply } } },
    (request) =>
      inTurn(request, 'report', () =>
        companyAccount(readingFor(request), request.params.id, request.query.currency),
      ),
  );
  api.get(
    '/companies/:id/account/entries',
    {
      config: read,
      schema: {
        params: byId,
        querystring: querystring.extend(pageQuery.shape),
        response: { 200: z.array(accountEntryReply) },
      },
    },
    async (request, reply) => {
      const reading = readingFor(request);
      const holder = await companyAsHolder(reading, request.params.id, request.query.currency);
      return sendPage(reply, { name: 'entries', ...accountEntries(reading, holder) }, request.query);
    },
  );
  api.get(
    '/companies/:id/credit',
    {
      config: allow('orders', 'create'),
      schema: {
        params: byId,
        querystring: z.object({ price: z.coerce.number().int().min(0).max(1e12).optional() }),
        response: { 200: creditCheckReply },
      },
    },
    (request) =>
      inTurn(request, 'report', () =>
        checkCredit(readingFor(request), request.params.id, request.query.price),
      ),
  );
}

export function paymentRoutes(api: Api): void {
  readRoutes(api, tableSource(payment));
  writeRoutes(api, payments, {
    shape: paymentExtras,
    create: (work, input) => recordPayment(work, input as PaymentInput),
  });
  api.delete(
    '/payments/:id',
    { config: allow('payments', 'delete'), schema: { params: byId, response: { 200: replyOf(payment) } } },
    (request) => act(request, (work) => reversePayment(work, request.params.id)),
  );
  api.post(
    '/statements/:id/use_credit',
    { config: allow('payments', 'create'), schema: { params: byId, response: { 200: statementReply } } },
    (request) => act(request, (work) => setCreditAgainst(work, request.params.id)),
  );
  accountRoutes(api);
}

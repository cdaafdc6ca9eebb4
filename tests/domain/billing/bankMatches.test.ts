import { expect, test } from 'vitest';
import { Matcher } from '../../../domain/billing/bankMatches.ts';

const PAYERS = [
  { id: 1, names: ['Acme Ltd'] },
  { id: 2, names: ['Bäckerei Müller GmbH'] },
  { id: 3, names: ['Riverside Pharmacy Supplies'] },
];
const INVOICES = [
  [9, 1, 0],
  [12, 1, 600],
  [13, 1, 1500],
  [14, 2, 600],
  [15, 3, 7700],
  [16, 1, 250],
].map(([id, company_id, owed]) => ({
  ...{ id, company_id, owed, currency: 'GBP', issued_on: '2027-01-01', is_tracked: true },
  number: `C-${String(id).padStart(6, '0')}`,
}));

function matchesOf(...lines) {
  const all = lines.map(([text, amount, currency = 'GBP']) => ({ payer: '', text, amount, currency }));
  const found = new Map(new Matcher(INVOICES, PAYERS).suggestAll(all));
  return all
    .map((line) => found.get(line))
    .map((match) => match && `${match.confidence} ${match.statement_ids} ${match.reasons}`);
}

test.each([
  ...['C-000012', 'c000012', 'INVC000012X', 'C 000 012', 'C-0000 12', 'COOOO12', 'ref:c.000012'].map(
    (text) => [text, 600, 'sure 12 number,exact'],
  ),
  ['ACME inv 12', 600, 'sure 12 number,exact,name'],
  ['Rechnung Nr. 15 vom 12.01.2027', 7700, 'sure 15 number,exact'],
  ['C-000012 C-000013', 2100, 'sure 12,13 number,sum'],
  ['C-000012/13/16', 2350, 'sure 12,13,16 number,sum'],
  ['acme invoices 12, 13 & 16', 2350, 'sure 12,13,16 number,sum,name'],
  ['ACME LIMITED C-000013', 1000, 'sure 13 number,part,name'],
  // Another company owes as much.
  ['inv 12', 600, 'likely 12 number,exact'],
  ['C-000013', 1000, 'likely 13 number,part'],
  ['ACME C-000013', 600, 'likely 13 number,part,name'],
  ['ACME C-000012', 9000, 'likely 12 number,over,name'],
  ['BAECKEREI MUELLER C-000012', 600, 'likely 12 number,exact,other_payer'],
  ['BACKEREI MULLER', 600, 'likely 14 name,exact'],
  ['RIVERSIDE PHARMA', 7700, 'likely 15 name,exact'],
  ['ACME', 1750, 'likely 13,16 name,sum'],
  ['ACME', 700, 'guess 12,13 name,oldest,part'],
  ['ACME C-000009', 600, 'guess 12 settled,exact,name'],
  ['THANKS', 7700, 'guess 15 exact'],
  ['THANKS', 600, null],
  ['CN-000012 12/01/2027', 601, null],
  ['MACMEN 13', 5, null],
])('"%s" for %i', (text, amount, match) => expect(matchesOf([text, amount])).toEqual([match]));

test('no two lines settle the same invoice, and the surer has it', () => {
  expect(matchesOf(['RIVERSIDE PHARMACY', 7700], ['C-000015', 7700], ['C-000015', 7700])).toEqual([
    'guess  name,over',
    'sure 15 number,exact',
    'guess  settled',
  ]);
});

test('money in another currency matches nothing', () =>
  expect(matchesOf(['C-000012', 600, 'EUR'])).toEqual([null]));

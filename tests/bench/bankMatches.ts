// How often a bank line's suggestion is right, on generated months whose answers are known.
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { Matcher } from '../../domain/billing/bankMatches.ts';
import { groupBy, range, sum } from '../../domain/collections/lists.ts';
import { diceOf } from '../wholeFirm/dice.ts';

const PLACES =
  'Riverside Orchard Müller Castle Harbour Dubois Rossi Northgate Silva Green García Abbey Union Park Star Bell Oakwood Schäfer Lion Summit'.split(
    ' ',
  );
const TRADES = 'Bakery Pharmacy Flowers Print Foods Dental Motors Wines Books Optics'.split(' ');
const STRANGERS = ['HMRC VAT', 'CARD TAKINGS', 'J SMITH', 'INTEREST', 'PARK INSURANCE', 'STRIPE PAYOUT'];

const numberOf = (id) => `C-${String(id).padStart(6, '0')}`;

/** Three months of invoices for 200 companies. A fifth pay a flat fee, so many owe the same. */
function booksOf(dice) {
  const payers = PLACES.flatMap((place) =>
    TRADES.map((trade) => `${place} ${trade} ${dice.of('Ltd', 'GmbH', 'S.L.', '')}`),
  ).map((name, id) => ({ id: id + 1, names: [name] }));
  const invoices = range(0, 2).flatMap((month) =>
    payers.map(({ id: company_id }) => {
      const id = month * payers.length + company_id;
      const total = company_id % 5 === 0 ? 12_000 : 600 * (1 + dice.below(400));
      return {
        id,
        number: numberOf(id),
        company_id,
        currency: 'GBP',
        is_tracked: true,
        owed: month < 2 && dice.chance(70) ? 0 : total,
      };
    }),
  );
  return { payers, invoices };
}

function referenceTo(ids, dice) {
  const whole = ids.map(numberOf).join(dice.of(' ', ', ', '+'));
  const cut = 2 + dice.below(whole.length - 2);
  return dice.of(
    ...[whole, whole, whole.replaceAll('-', '').toLowerCase(), `Payment ${whole} thanks`],
    ...[
      `${dice.of('inv', 'Invoice no.', 'RE', 'Fra.', 'fattura n.')} ${ids.join(dice.of(', ', '/', ' & '))}`,
      ids.join(' '),
    ],
    ...[
      `${whole.slice(0, cut)} ${whole.slice(cut)}`,
      whole.slice(0, 18),
      dice.of('', 'COURIER', 'January'),
      `PO ${dice.below(900)}`,
    ],
    // A slip of one, and last month's.
    dice.of(numberOf(ids[0] + 1), numberOf(Math.abs(ids[0] - 200))),
  );
}

function linesOf({ payers, invoices }, dice) {
  const paid = payers.map(({ id, names: [name] }) => {
    const open = invoices.filter(({ company_id, owed }) => company_id === id && owed > 0);
    const meant = dice.chance(40) ? open : [dice.one(open)];
    const owed = sum(meant.map((each) => each.owed));
    const amount = meant.length === 1 && dice.chance(15) ? Math.round(owed * dice.of(0.5, 0.8, 1.1)) : owed;
    const ids = meant.map((each) => each.id);
    const payer = dice.of(
      name,
      name.toUpperCase().slice(0, 18),
      name.normalize('NFD').replace(/\u0308/g, 'e'),
      dice.of(name, 'MR A JONES'),
    );
    return {
      payer,
      text: `${referenceTo(ids, dice)} ${dice.of('', '', '14/01/27', `FP${dice.below(1e9)}`)}`,
      amount,
      ids,
    };
  });
  const others = range(1, 30).map(() => ({
    payer: dice.one(STRANGERS),
    text: `${dice.of('REF', 'INV', '')} ${dice.below(900)}`,
    amount: 100 * (1 + dice.below(2000)),
    ids: [],
  }));
  return dice.shuffle([...paid, ...others]).map((line) => ({ ...line, currency: 'GBP' }));
}

export default function benchBankMatches(args) {
  const { seed } = parseArgs({ args, options: { seed: { type: 'string', default: '1' } } }).values;
  const numbers = fc.array(fc.noBias(fc.nat()), { minLength: 9000, maxLength: 9000 });
  const answers = fc.sample(numbers, { seed: Number(seed), numRuns: 20 }).flatMap((thrown) => {
    const dice = diceOf(thrown);
    const books = booksOf(dice);
    return [...new Map(new Matcher(books.invoices, books.payers).suggestAll(linesOf(books, dice)))];
  });
  const isRight = ([{ ids }, match]) =>
    String(ids.toSorted()) === String(match?.statement_ids.toSorted() ?? []);
  const groups = groupBy(answers, ([, match]) => match?.confidence ?? 'none');
  console.table(
    Object.fromEntries(
      [...groups].map(([name, some]) => [name, { lines: some.length, right: some.filter(isRight).length }]),
    ),
  );
}

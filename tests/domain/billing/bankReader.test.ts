import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { LARGEST_BANK_FILE, MOST_BANK_ROWS } from '../../../domain/billing/bankFile.ts';
import { readBankFile } from '../../../server/modules/office/bankFiles/readBankFile.ts';

const read = (text, options) =>
  readBankFile(Buffer.from(text), { country: 'GB', currency: 'GBP', ...options });
const moneyIn = ({ lines }) => lines.map(({ day, amount }) => [day, amount]);

// Each has 1,250.50 in on 5 January for C-000012, 40 out, and 6 in on the 14th.
const FILES = {
  'one signed amount and a sort code': `Number,Date,Account,Amount,Subcategory,Memo
,05/01/2027,20-12-27 00112233,1250.50,FT,ACME C-000012
,06/01/2027,20-12-27 00112233,-40.00,DD,FUEL
,14/01/2027,20-12-27 00112233,6,FT,BOLT`,
  'paid in and paid out under a title': `"Account Name:","Current ****1234"
"Account Balance:","£1,316.50"

"Date","Transaction type","Description","Paid out","Paid in","Balance"
"04 Jan 2027","","Balance brought forward","","£100.00","£100.00"
"05 Jan 2027","Credit","ACME C-000012","","£1,250.50","£1,350.50"
"06 Jan 2027","Direct debit","FUEL","£40.00","","£1,310.50"
"14 Jan 2027","Credit","BOLT","","£6.00","£1,316.50"
"","","Total","£40.00","£1,256.50",""`,
  'a pending line and times': `Completed Date,Description,Reference,Amount,Currency,State
2027-01-05 09:12:44,Acme,C-000012,1250.50,GBP,COMPLETED
2027-01-06 10:00:00,Late,,40.00,GBP,PENDING
2027-01-14 23:59:01,Bolt,,6.00,GBP,COMPLETED`,
  'month first, brackets and a dollar sign': `Date,Description,Amount,Running Bal.
1/5/2027,ACME C-000012,"$1,250.50","1,250.50"
1/6/2027,FUEL,($40.00),"1,210.50"
1/14/2027,BOLT,$6.00,"1,216.50"`,
  'German, with S and H in a column with no heading': `Umsatzanzeige;;
Zeitraum:;01.01.2027;Kontostand vom 31.01.2027:;1.216,50 EUR

Buchungstag;Valuta;Auftraggeber/Empfänger;Vorgang/Verwendungszweck;Währung;Umsatz;
05.01.27;07.01.27;Müller GmbH;"Gutschrift
C-000012";EUR;1.250,50;H
06.01.27;06.01.27;Tankstelle;Lastschrift;EUR;40,00;S
14.01.27;14.01.27;Bolt;Danke;EUR;6,00;H

31.01.27;;;Endsaldo;EUR;1.216,50;H`,
  'Spanish, with the value date first': `Movimientos de la cuenta
F. Valor;Fecha operación;Concepto;Importe;Divisa;Saldo;Divisa
07/01/2027;05/01/2027;TRANSFERENCIA C-000012;1.250,50 €;EUR;1.250,50 €;EUR
07/01/2027;06/01/2027;GASOLINA;-40,00 €;EUR;1.210,50 €;EUR
15/01/2027;14/01/2027;BOLT;6,00 €;EUR;1.216,50 €;EUR`,
  'Spanish, where C is a charge': `Fecha;Concepto;Importe;Tipo
05/01/2027;C-000012;1.250,50;A
06/01/2027;GASOLINA;40,00;C
14/01/2027;BOLT;6,00;A`,
  'French, with spaces for thousands': `Téléchargement du 31/01/2027;
Solde au 31/01/2027;1 216,50 €
Date;Libellé;Débit euros;Crédit euros;
05/01/2027;VIR SEPA C-000012;;+1\u202f250,50;
06/01/2027;PRLV ESSENCE;-40,00;;
14/01/2027;VIR BOLT;;6,00;
Total;;-40,00;1 256,50;`,
  'Italian, with a sign at the end': `Data contabile\tValuta\tDescrizione\tImporto (€)
04/01/2027\t\tSaldo iniziale\t100,00
05/01/2027\t05/01/2027\tSaldo fattura C-000012\t1.250,50
06/01/2027\t06/01/2027\tBenzina\t40,00-
14/01/2027\t14/01/2027\tBolt\t6,00`,
  'Brazilian, with C and D after the amount': `Data;Histórico;Documento;Valor (R$)
04/01/2027;SALDO ANTERIOR;0;R$ 100,00 C
05/01/2027;PIX RECEBIDO C-000012;81;R$ 1.250,50 C
06/01/2027;POSTO;82;R$ 40,00 D
14/01/2027;TED BOLT;83;R$ 6,00 C
14/01/2027;S A L D O;0;R$ 1.316,50 C`,
  'no header': `05/01/2027,ACME C-000012,"1,250.50"
06/01/2027,FUEL,-40.00
14/01/2027,BOLT,6.00`,
  'no header, and a balance before the amount': `05/01/2027;1.350,50;1.250,50;ACME, LTD, C-000012
06/01/2027;1.310,50;-40,00;FUEL
14/01/2027;1.316,50;6,00;BOLT`,
  'no header, and a balance that tells out from in': `05/01/2027,ACME C-000012,,1250.50,1350.50
06/01/2027,FUEL,40.00,,1310.50
14/01/2027,BOLT,,6.00,1316.50`,
  'headings in another language': `Päivä;Määrä;Viesti
05.01.2027;1250,50;C-000012
06.01.2027;-40,00;Polttoaine
14.01.2027;6,00;Bolt`,
};

test.each(Object.entries(FILES))('reads a file with %s', (_name, text) => {
  const file = read(text);
  expect([file.doubt, file.faults, file.left_aside]).toEqual([undefined, [], 1]);
  expect(moneyIn(file)).toEqual([
    ['2027-01-05', 125_050],
    ['2027-01-14', 600],
  ]);
  expect(file.lines[0].text).toContain('C-000012');
});

test('takes the currency from a column, a sign or a heading, and else from the city', () => {
  const currencyOf = (heading, cells) => read(`Date;${heading}\n14/01/2027;${cells}`).lines[0].currency;
  expect(currencyOf('Amount;Currency', '6.00;chf')).toBe('CHF');
  expect(currencyOf('Amount', '6,00 €')).toBe('EUR');
  expect(currencyOf('Amount (USD)', '6.00')).toBe('USD');
  expect(currencyOf('Amount', '6.00')).toBe('GBP');
});

test('a line keeps its key in any encoding and beside any others, and its twin gets another', () => {
  const [head, line, other] = ['Datum;Name;Betrag', '14.01.2027;Müller & Söhne;6,00', '14.01.2027;Bolt;6,00'];
  const keysOf = (rows, encoding = 'utf8') =>
    read(iconv.encode([head, ...rows].join('\r\n'), encoding)).lines.map(({ key }) => key);
  const [first, second] = keysOf([line, line]);
  expect(second).not.toBe(first);
  expect(keysOf([other, line, other, line], 'windows-1252').filter((_, at) => at % 2)).toEqual([
    first,
    second,
  ]);
});

test.each([
  [
    'columns',
    '14/01/2027,ACME,6.00,\n15/01/2027,FUEL,,40.00',
    {},
    { columns: ['date', 'text', 'paid_in', 'paid_out'] },
    ['2027-01-14', 600],
  ],
  [
    'date_order',
    'Date,Amount\n03/01/2027,6.00',
    { country: 'CA' },
    { date_order: 'month_first' },
    ['2027-03-01', 600],
  ],
  ['decimal_mark', 'Date;Amount\n14/01/2027;1.250', {}, { decimal_mark: ',' }, ['2027-01-14', 125_000]],
])('asks about its %s where the file does not show it', (about, text, options, answer, line) => {
  expect(read(text, options)).toMatchObject({ doubt: { about }, lines: [] });
  expect(moneyIn(read(text, { ...options, ...answer }))).toEqual([line]);
});

test('does not take money going out for money in, where only the balance tells them apart', () => {
  const file = (last) =>
    read(`Date,Amount,Balance\n13/01/2027,10.00,110.00\n14/01/2027,6.00,116.00\n15/01/2027,40.00,${last}`);
  expect(file('76.00')).toMatchObject({ doubt: { key: 'unsigned' }, lines: [] });
  expect(file('156.00').lines).toHaveLength(3);
});

test('names each row that it cannot read, and reads the rest', () => {
  const file = read(
    'Date,Text,Amount\n31/02/2027,A,6.00\n14/01/2027,B,1,250.00\n14/01/2027,C,six\n,D,6.00\n14/01/2027,E,0.004\n14/01/2027,G,\n14/01/2027,F,6.00',
  );
  expect(file.faults.map(({ row, fault }) => [row, fault])).toEqual([
    [2, 'day'],
    [3, 'extra_cells'],
    [4, 'number'],
    [5, 'day'],
    [6, 'sum_of_money'],
    [7, 'no_amount'],
  ]);
  expect(moneyIn(file)).toEqual([['2027-01-14', 600]]);
});

test.each(
  [
    ['import_empty', ' \n'],
    ['bank_no_lines', 'Dear customer\nThank you'],
    ['bank_not_csv', '%PDF-1.7'],
    ['import_too_large', 'x'.repeat(LARGEST_BANK_FILE + 1)],
    ['import_too_many_rows', `Date,Amount\n${'14/01/2027,6\n'.repeat(MOST_BANK_ROWS + 1)}`],
  ].map(([code, text]) => ({ code, text })),
)('refuses with $code', ({ code, text }) => expect(() => read(text)).toThrow(code));

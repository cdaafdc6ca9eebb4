import { existsSync, readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { LARGEST_UNPACKED, MOST_ROWS } from '../../../domain/booking/importFile.ts';
import { errorsOf } from '../../../server/modules/booking/import/read/messages.ts';
import { readOrders } from '../../../server/modules/booking/import/read/readOrders.ts';

const BRITAIN = { country: 'GB', time_zone: 'Europe/London', currency: 'GBP', day: '2027-04-03' };
const NINE = '2027-04-03T08:00:00.000Z';
const HALF_TEN = '2027-04-03T09:30:00.000Z';

async function read(file, options) {
  const { rows, dates } = await readOrders(Buffer.from(file), { ...BRITAIN, ...options });
  const errors = rows.flatMap((row) => errorsOf(row, 'en'));
  return { orders: rows.flatMap(({ order }) => order ?? []), errors, dates };
}
const column = (heading, values, options) =>
  read(
    [`Address;Email;${heading}`, ...values.map((value) => `1 Mill Lane;a@example.com;${value}`)].join('\n'),
    options,
  );

test('a merchant’s own barcodes name the parcels, and the rest of a count get ours', async () => {
  const { orders, errors } = await column('Tracking No;Packages', [
    '007;',
    'A1, A2|A2;1',
    'B1;2',
    ';2',
    '1,23E+12;',
  ]);
  expect(orders.map(({ parcels }) => parcels.map(({ barcode }) => barcode))).toEqual([
    ['007'],
    ['A1', 'A2'],
    ['B1', undefined],
    [undefined, undefined],
  ]);
  expect(errors).toMatchObject([{ row: 6, field: 'barcodes' }]);
});

test('a barcode beside an item is the product’s, and names no parcel', async () => {
  const barcodeOf = async (heading) =>
    (await column(`Product;${heading}`, ['Tea;5012345678900'])).orders[0].parcels?.[0].barcode;
  expect(await barcodeOf('Barcode')).toBeUndefined();
  expect(await barcodeOf('Parcel barcode')).toBe('5012345678900');
});

describe('a file as people save it', () => {
  const ROWS = [
    ['Ref', 'Name', 'Tel', 'Address', 'Post Code', 'From', 'To', 'Weight (kg)', 'Cash due'],
    [
      '007',
      'Zoë O’Brien',
      '07700 900111',
      '4 Mill Lane',
      'np201aa',
      '03/04/2027 09:00',
      '10:30',
      '2.5',
      '£7.20',
    ],
  ];
  const joined = (separator, end = '\n') => ROWS.map((row) => row.join(separator)).join(end);
  const ORDER = {
    ...{ external_id: '007', first_name: 'Zoë', last_name: 'O’Brien', phone: '+447700900111', weight: 2500 },
    ...{ postal_code: 'NP20 1AA', window_start_at: NINE, window_end_at: HALF_TEN, cash_due: 720 },
  };

  test.each([
    ['commas', joined(',')],
    ['tabs and CRLF', joined('\t', '\r\n')],
    ['decimal commas', joined(';').replaceAll('.', ',')],
    ['a title and empty rows', `Orders, Saturday\n\n${joined(';', '\n;;;\n\n')}\n\n`],
    ['windows-1252', iconv.encode(joined(';'), 'windows-1252')],
    ['UTF-16', iconv.encode(joined('\t'), 'utf16')],
  ])('with %s', async (_name, file) => {
    expect(await read(file)).toMatchObject({ orders: [ORDER], errors: [] });
  });

  test('as a workbook with typed cells, after a cover sheet', async () => {
    const cells = ROWS[1].with(2, 7700900111).with(7, 2.5);
    cells[5] = { value: new Date('2027-04-03T09:00Z'), type: Date, format: 'dd/mm/yyyy hh:mm' };
    const sheets = [{ data: [['Read me']] }, { data: [['Saturday'], ROWS[0], cells] }];
    expect(await read(await writeWorkbook(sheets).toBuffer())).toMatchObject({ orders: [ORDER], errors: [] });
  });

  test.each(['#VALUE!', '#DIV/0!', '#REF!'])(
    'a workbook’s %s is a bad cell, as it is in CSV',
    async (error) => {
      const parts = unzipSync(await writeWorkbook([ROWS[0], ROWS[1].with(7, 2.5)]).toBuffer());
      const sheet = 'xl/worksheets/sheet1.xml';
      parts[sheet] = strToU8(
        strFromU8(parts[sheet]).replace(/<c r="H2".*?<\/c>/, `<c r="H2" t="e"><f>A9</f><v>${error}</v></c>`),
      );
      expect(await read(Buffer.from(zipSync(parts)))).toMatchObject({
        orders: [],
        errors: [{ row: 2, field: 'weight' }],
      });
    },
  );
});

test.each([
  ...[
    '2027-04-03T09:00',
    '2027-04-03 08:00:00Z',
    '2027-04-03 10:00:00 +0200',
    '3.4.27 9h00',
    '2027/4/3 9:00',
  ],
  ...[
    'Sat 3rd April 2027, 9am',
    'Apr 3, 2027 9:00 AM',
    '03-Apr-27 09.00',
    '3 avril 2027 9h',
    '46480.375',
    '0900',
  ],
])('%s is nine in the morning', async (text) => {
  expect((await column('From', [text])).orders).toMatchObject([{ window_start_at: NINE }]);
});

test('day and month follow the file, else the country, and with no way to tell it asks', async () => {
  const dayOf = async (...args) => (await column('Date', ...args)).dates.example.day;
  expect(await dayOf(['03/04/2027'])).toBe('2027-04-03');
  expect(await dayOf(['03/04/2027'], { country: 'US' })).toBe('2027-03-04');
  expect(await dayOf(['03/04/2027', '03/14/2027'])).toBe('2027-03-04');
  expect(await dayOf(['03/04/2027'], { country: 'CA' })).toBeNull();
  expect(await dayOf(['03/04/2027'], { country: 'CA', date_order: 'day_first' })).toBe('2027-04-03');
  expect((await column('Date', ['03/04/2027', '03/14/2027', '14/03/2027'])).errors).toEqual([
    { row: 2, field: 'day', message: expect.stringContaining('03/04/2027') },
  ]);
});

test('a bad cell is an error on that field of that row, and the other rows are read', async () => {
  expect(await column('Phone', ['2079460123', '+33 6 01 02 03 04', '12', '4.47701E+11'])).toMatchObject({
    orders: [{ phone: '+442079460123' }, { phone: '+33601020304' }],
    errors: [4, 5].map((row) => ({ row, field: 'phone' })),
  });
  for (const [heading, text, field] of [
    ['Weight', '1,250', 'weight'],
    ['Weight', '-1', 'weight'],
    ['Cash', 'lots', 'cash_due'],
    ['From', '31/02/2027 09:00', 'window_start_at'],
    ['Slot', '11:00-09:00', 'window_end_at'],
    ['Lat', '51.5', 'location'],
    ['Note', 'one;two', 'row'],
  ])
    expect((await column(heading, [text])).errors, text).toMatchObject([{ row: 2, field }]);
  expect((await column('Ref', ['A', 'A'])).errors).toMatchObject([{ row: 3, field: 'external_id' }]);
});

test.each([
  [
    'Shopify',
    `Name,Id,Lineitem quantity,Lineitem name,Lineitem price,Billing Name,Billing Phone,Shipping Name,Shipping Address1,Shipping Zip,Shipping Country,Shipping Phone
#7,991,2,Jam,3.10,Office,0601020304,Léa Roy,4 rue Haute,'06000,FR,
#7,,1,Bread,2.00,,,,,,,`,
    {
      external_id: '#7',
      first_name: 'Léa',
      phone: '+33601020304',
      postal_code: '06000',
      items: [{ total_price: 620 }, { name: 'Bread' }],
    },
  ],
  [
    'WooCommerce',
    `order_id,order_number,order_date,status,billing_first_name,billing_phone,shipping_first_name,shipping_address_1,line_item_1,line_item_2
5,W5,04/13/2027,processing,Office,07700900111,Ann,4 Mill Lane,name:Jam|quantity:2,name:Bread|quantity:1`,
    { external_id: 'W5', first_name: 'Ann', items: [{ name: 'Jam', quantity: 2 }, { name: 'Bread' }] },
  ],
  [
    'Onfleet',
    `Recipient_Name,Recipient_Phone,Address_Line1,Latitude,Longitude,completeAfter,Pickup,Organization
Ann Lee,07700900111,4 Mill Lane,51.5,-2.9,${Date.parse(NINE)},FALSE,Couriers Ltd`,
    {
      address_line_2: undefined,
      last_name: 'Lee',
      location: { lat: 51.5, lng: -2.9 },
      window_start_at: NINE,
    },
  ],
  [
    'Circuit',
    'Address Line 1,Zip,Earliest Time,Latest Time,Time at stop,Phone\n4 Mill Lane,NP20 1AA,,10:30,5,07700900111',
    { window_end_at: HALF_TEN, service_seconds: 300 },
  ],
  [
    'CoopCycle',
    `pickup.address,dropoff.address,dropoff.address.telephone,dropoff.timeslot,dropoff.packages
"1 Quay Street, Newport NP20 1FX","Flat 2, 4 Mill Lane, Newport, NP20 1AA",07700900111,2027-04-03 9h00 - 2027-04-03 10h30,crate=2 bag=1`,
    {
      address_line_1: 'Flat 2, 4 Mill Lane',
      window_end_at: HALF_TEN,
      parcels: [{}, {}, {}],
      pickup: { postal_code: 'NP20 1FX' },
    },
  ],
])('an export of %s needs no set-up', async (_name, file, order) => {
  expect(await read(file)).toMatchObject({ orders: [order], errors: [] });
});

test.each([
  ['import_empty', () => '\n\n'],
  ['import_bad_quote', () => 'Address,Tel\n"4 Mill Lane,07700900111\n'],
  ['import_not_a_table', () => zipSync({ 'a.txt': new Uint8Array(9) })],
  ['import_too_many_rows', () => `Address\n${'x\n'.repeat(MOST_ROWS + 1)}`],
  [
    'import_unpacks_too_large',
    () => {
      const zip = Buffer.from(zipSync({ 'a.xml': new Uint8Array(9) }, { level: 0 }));
      zip.writeUInt32LE(LARGEST_UNPACKED + 1, zip.indexOf('PK\x01\x02') + 24);
      return zip;
    },
  ],
])('a whole file is refused as %s', (code, file) => expect(read(file())).rejects.toMatchObject({ code }));

const SAMPLES = process.env.WAYBILL_ORDER_SAMPLES;
test.skipIf(!SAMPLES || !existsSync(SAMPLES))(
  'sample files give the values in their expected.json',
  async () => {
    for (const [name, orders] of Object.entries(JSON.parse(readFileSync(`${SAMPLES}/expected.json`, 'utf8'))))
      expect(await read(readFileSync(`${SAMPLES}/${name}`)), name).toMatchObject({ orders, errors: [] });
  },
);

test.each(['Total', 'Grand total', 'Summe'])('a last row that says %s changes no order', async (word) => {
  const file =
    'Order,Address,Email,Parcels\nA101,1 Mill Lane,a@example.com,2\nA102,2 Mill Lane,b@example.com,1';
  const { orders } = await read(`${file}\n${word},,,3`);
  expect(orders.map(({ external_id }) => external_id)).toEqual(['A101', 'A102']);
  expect(orders).toEqual((await read(file)).orders);
});

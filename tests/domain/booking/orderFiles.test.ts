import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { usualCurrencyOf } from '../../../domain/money/currencies.ts';
import { errorsOf, noticesOf } from '../../../server/modules/booking/import/read/messages.ts';
import { readOrders } from '../../../server/modules/booking/import/read/readOrders.ts';

async function read(text, country = 'GB', options = {}) {
  const region = { country, currency: usualCurrencyOf(country), time_zone: 'UTC', day: '2027-04-01' };
  const file = await readOrders(Buffer.from(text), { ...region, ...options });
  return {
    orders: file.rows.flatMap(({ order }) => order ?? []),
    errors: file.rows.flatMap((row) => errorsOf(row, 'en')),
    held: file.rows.filter(({ held }) => held).map(({ row }) => row),
    notices: noticesOf(file, 'en'),
  };
}
const rowsOf = ({ notices }, kind) =>
  notices.filter((each) => each.kind === kind && each.row).map(({ row }) => row);
const unread = ({ notices }) => notices.filter(({ kind }) => kind === 'unread').map(({ field }) => field);
const at = (time) => `2027-04-13T${time}:00.000Z`;

describe('a shop’s export', () => {
  test('of Shopify keeps cash, the firm and the date, and books only what is still to ship', async () => {
    const file =
      await read(`Name,Email,Financial Status,Currency,Total,Lineitem quantity,Lineitem name,Lineitem requires shipping,Lineitem fulfillment status,Shipping Name,Shipping Address1,Shipping Company,Shipping Zip,Note Attributes,Cancelled at,Payment Method,Outstanding Balance
#1,a@example.com,partially_paid,GBP,30.00,1,Jam,true,pending,Ann Lee,1 Mill Lane,,NP20 1AA,,,Cash on Delivery (COD),10.00
#2,a@example.com,refunded,GBP,30.00,1,Jam,true,pending,Ann Lee,2 Mill Lane,,NP20 1AA,,,Stripe,0.00
#3,a@example.com,paid,GBP,30.00,1,Jam,true,fulfilled,Ann Lee,3 Mill Lane,Usk Vets,NP20 1AA,"Delivery-Date: 2027/04/13
Delivery-Time: 1:00 PM - 2:00PM
Gift: yes",,Stripe,0.00
#3,a@example.com,,,,2,Tea,true,pending,,,,,,,,
#3,a@example.com,,,,1,Voucher,false,pending,,,,,,,,
#4,a@example.com,paid,GBP,30.00,1,Jam,true,pending,Ann Lee,4 Mill Lane,,NP20 1AA,Checkout-Method: pickup,,Stripe,0.00
#5,a@example.com,pending,GBP,30.00,1,Jam,true,pending,Ann Lee,5 Mill Lane,,NP20 1AA,,,Bank Deposit,30.00
#6,a@example.com,paid,GBP,30.00,1,Jam,true,pending,Ann Lee,6 Mill Lane,,NP20 1AA,,2027-03-30 10:00:00 +0100,Stripe,0.00`);
    expect(file).toMatchObject({
      errors: [],
      orders: [
        { external_id: '#1', cash_due: 1000 },
        {
          ...{ address_line_2: 'Usk Vets', note: 'Gift: yes', cash_due: undefined },
          ...{
            window_start_at: at('13:00'),
            window_end_at: at('14:00'),
            items: [{ name: 'Tea', quantity: 2 }],
          },
        },
      ],
    });
    expect(rowsOf(file, 'skipped')).toEqual([3, 7, 8, 9]);
    expect(file.notices.map(({ message }) => message)).toContain('#2: The order was refunded');
  });

  test.each([
    [
      'a row for each item',
      `Order Number;Order Status;First Name (Billing);Address 1&2 (Billing);Postcode (Billing);Phone (Billing);First Name (Shipping);Address 1&2 (Shipping);Postcode (Shipping);Payment Method Title;Shipping Method Title;Order Total Amount;Item #;Item Name;Quantity (- Refund)
1;In Bearbeitung;Ada;Ring 1;10115;030123456;;;;Per Nachnahme;Pauschale;12,50;1;Brot;3
;;;;;;;;;;;;2;Käse;1
2;In Bearbeitung;Bo;Ring 2;10115;030123456;;;;PayPal;Abholung vor Ort;4,00;1;Brot;1`,
    ],
    [
      'translated headings',
      `Numéro de commande;Prénom (Facturation);Adresse 1 & 2 (Facturation);Code postal (Facturation);Téléphone (Facturation);Titre de la méthode de paiement;Titre de la méthode d’expédition;Montant total de la commande;Nom de l’élément;Quantité (- Remboursement)
1;Ada;Ring 1;10115;030123456;Paiement à la livraison;Forfait;12,50;Brot;3
1;Ada;Ring 1;10115;030123456;Paiement à la livraison;Forfait;12,50;Käse;1
2;Bo;Ring 2;10115;030123456;Carte;Retrait sur place;4,00;Brot;1`,
    ],
    [
      'packed items',
      `order_number,status,order_total,payment_method,shipping_method,billing_first_name,billing_phone,billing_address_1,billing_postcode,shipping_first_name,shipping_address_1,shipping_postcode,line_item_1,line_item_2
1,processing,12.50,cod,Flat rate,Ada,030123456,Ring 1,10115,,,,name:Brot|quantity:3,name:Käse|quantity:1
2,wc-on-hold,4.00,bacs,Flat rate,Bo,030123456,Ring 2,10115,,,,name:Brot|quantity:1,`,
    ],
    [
      'columns for each item',
      `Order ID,Order Status,Billing First Name,Billing Phone,Billing Address 1,Billing Postcode,Payment Method,Order Total,Item Name #1,Quantity #1,Item Name #2,Quantity #2
1,wc-processing,Ada,030123456,Ring 1,10115,cod,12.50,Brot,3,Käse,1
2,Pending payment,Bo,030123456,Ring 2,10115,stripe,4.00,Brot,1,,`,
    ],
  ])('of WooCommerce with %s', async (_name, text) => {
    const file = await read(text, 'DE');
    const items = [
      { name: 'Brot', quantity: 3 },
      { name: 'Käse', quantity: 1 },
    ];
    expect(file).toMatchObject({
      errors: [],
      orders: [{ first_name: 'Ada', address_line_1: 'Ring 1', postal_code: '10115', cash_due: 1250, items }],
    });
    expect([rowsOf(file, 'skipped').length, unread(file).filter((each) => each !== 'Item #')]).toEqual([
      1,
      [],
    ]);
  });

  test('never mixes the billing address with the shipping one', async () => {
    const { orders } =
      await read(`Email,Billing Last Name,Billing Address 1,Billing Address 2,Billing Postcode,Shipping First Name,Shipping Address 1,Shipping Address 2,Shipping Postcode
a@example.com,Payer,9 High Street,Floor 2,NP20 9ZZ,Ann,1 Mill Lane,,`);
    expect(JSON.stringify(orders)).toBe(
      '[{"first_name":"Ann","email":"a@example.com","address_line_1":"1 Mill Lane"}]',
    );
  });
});

test.each([
  ['DE', 'Vorname;Name;Straße;Nr.;PLZ;Telefon;Lieferdatum;Von;Bis;Nachnahme (€);Pakete', '030 123456'],
  [
    'ES',
    'Nombre;Apellidos;Calle;Nº;C.P.;Móvil;Fecha de entrega;Desde;Hasta;Contra reembolso;Bultos',
    '612345678',
  ],
  ['FR', 'Prénom;Nom;Rue;N°;Code postal;Tél.;Date de livraison;De;À;À encaisser;Colis', '0601020304'],
  ['IT', 'Nome;Cognome;Via;Civico;CAP;Cellulare;Data consegna;Dalle;Alle;Contrassegno;Colli', '3123456789'],
  [
    'BR',
    'Nome;Sobrenome;Rua;Número;CEP;Celular;Data de entrega;Das;Até;Valor a cobrar (R$);Volumes',
    '11912345678',
  ],
  [
    'NL',
    'Voornaam;Achternaam;Straat;Huisnummer;Postcode;Telefoon;Bezorgdatum;Van;Tot;Rembours;Colli',
    '0612345678',
  ],
])('a sheet typed in %s is read whole', async (country, headings, phone) => {
  const file = await read(`${headings}\nAda;Roy;Alta;7;10115;${phone};13/04/2027;20;00:00;12,-;2`, country);
  expect(file).toMatchObject({ errors: [], notices: [] });
  expect(file.orders).toMatchObject([
    {
      ...{ first_name: 'Ada', last_name: 'Roy', address_line_1: country === 'FR' ? '7 Alta' : 'Alta 7' },
      ...{
        window_start_at: at('20:00'),
        window_end_at: '2027-04-14T00:00:00.000Z',
        cash_due: 1200,
        parcels: [{}, {}],
      },
    },
  ]);
});

test('a task of CoopCycle has its days apart from its times, and one of Onfleet its longitude first', async () => {
  const task = `type,address.streetAddress,address.latlng,address.telephone,afterDay,afterTime,beforeDay,beforeTime
DROPOFF,4 rue Haute,"48.85,2.36",0601020304,12/04/2027,22:00:00,13/04/2027,11:00:00`;
  expect((await read(task, 'FR')).orders).toMatchObject([
    {
      location: { lat: 48.85, lng: 2.36 },
      window_start_at: '2027-04-12T22:00:00.000Z',
      window_end_at: at('11:00'),
    },
  ]);
  const exported =
    'destinationAddress,destinationLonLat,recipientsNumbers\n4 rue Haute,"2.36,48.85",+33601020304';
  expect((await read(exported, 'FR')).orders).toMatchObject([{ location: { lat: 48.85, lng: 2.36 } }]);
});

describe('what is not read is named', () => {
  const TEXT =
    'Address,Tel,Mobile,Allergy,Total,Cod.,Empty,\n1 Mill Lane,01633496000,07700900111,Nuts,9.00,17,,Blue';

  test('a column, which can be kept in the note', async () => {
    const file = await read(TEXT);
    expect(unread(file)).toEqual(['Allergy', 'Total', 'Cod.', '#8', 'Tel']);
    expect(file.orders).toMatchObject([{ cash_due: undefined, note: undefined }]);
    expect((await read(TEXT, 'GB', { mapping: { Allergy: 'extra' } })).orders[0].note).toBe('Allergy: Nuts');
    const kept = await read(TEXT, 'GB', { keep_unread: true, mapping: { Total: null } });
    expect(kept.orders[0].note).toBe('Allergy: Nuts\nCod.: 17\n#8: Blue');
  });

  test.each(['Total;;700;5', ';Summe;700;5', ';;700;5'])(
    'a title, units, and the totals in %s',
    async (foot) => {
      const file = await read(
        `Friday\nAddress;Tel;Weight;Cash\n;-;(g);£\n1 Mill Lane;07700900111;700;5\n${foot}`,
      );
      expect(file).toMatchObject({ orders: [{ weight: 700, cash_due: 500 }], errors: [] });
      expect(rowsOf(file, 'skipped')).toEqual([1, 3, 5]);
    },
  );

  test('but a customer called Total is an order', async () => {
    const file = await read(
      'Name;Address;Tel\nAnn;1 Mill Lane;07700900111\nTotal Fitness;2 Mill Lane;\nTotal Gym;;07700900111',
    );
    expect(file.errors.map(({ row }) => row)).toEqual([3, 4]);
  });

  test('another sheet', async () => {
    const data = [
      ['Address', 'Tel'],
      ['1 Mill Lane', '07700900111'],
    ];
    const book = await writeWorkbook([
      { sheet: 'Mon', data },
      { sheet: 'Tue', data },
    ]).toBuffer();
    expect((await read(book)).notices).toMatchObject([
      { kind: 'unread', message: expect.stringContaining('Tue') },
    ]);
  });
});

test.each([
  ['last year’s date', 'Date', '02/04/2026', 'day'],
  ['another currency', 'Cash', '€12.50', 'cash_due'],
  ['dollars', 'Cash', '$12.50', 'cash_due'],
  ['a currency in the heading', 'Cash (EUR)', '12.50', 'cash_due'],
  ['a shop’s currency', 'Payment,Total,Currency', 'cod,12.50,USD', 'total'],
  ['an order that is only said to be unpaid', 'Paid?,Amount', 'No,14', 'total'],
  ['cash with no amount', 'Payment', 'Cash on delivery', 'cash_due'],
  ['a cut amount before an empty note', 'Cash,Note', '12,50,', 'cash_due'],
  ['a cut amount that fills the note', 'Cash,Note', '12,50', 'cash_due'],
  ['a cut amount at the end', 'Cash', '£12,50', 'cash_due'],
  ['hours that may be the night’s', 'Slot', '2-4', 'window'],
])('%s holds the row until it is accepted', async (_name, headings, cells, field) => {
  const text = `Address,Tel,${headings}\n1 Mill Lane,07700900111,${cells}`;
  expect(await read(text)).toMatchObject({ orders: [], held: [2], errors: [{ row: 2, field }] });
  expect(await read(text, 'GB', { accepted: [2] })).toMatchObject({ orders: [{}], errors: [] });
});

test('an amount that was cut is put together again, and whole ones side by side are not', async () => {
  const text =
    'Address,Tel,Cash,Parcels,Note\n1 Mill Lane,07700900111,12,50,2,Ring\n2 Mill Lane,07700900111,12,2,';
  expect((await read(text, 'GB', { accepted: [2] })).orders).toMatchObject([
    { cash_due: 1250, parcels: [{}, {}], note: 'Ring' },
    { cash_due: 1200, parcels: [{}, {}] },
  ]);
});

test('rows with no headings are read by their look, and each guess is named', async () => {
  const file = await read(
    'Ann Lee\t\t4 Mill Lane, Newport, NP20 1AA\t07700 900111\t13/04/2027\t1-3pm\t£4.50\t2\nBo Chen\tb@example.com\tFlat 2, 6 Hill Rise, Newport NP20 1AB\t\t13/04/2027\t9-11am\t\t1',
  );
  expect(file).toMatchObject({
    errors: [],
    orders: [
      {
        last_name: 'Lee',
        postal_code: 'NP20 1AA',
        phone: '+447700900111',
        window_start_at: at('13:00'),
        cash_due: 450,
      },
      { email: 'b@example.com', postal_code: 'NP20 1AB' },
    ],
  });
  expect(file.notices.filter(({ kind }) => kind === 'guessed')).toHaveLength(7);
  expect(unread(file)).toEqual(['#8']);
});

const REPORTED = `${process.env.WAYBILL_ORDER_SAMPLES}/reported`;
test.skipIf(!existsSync(REPORTED)).each([
  [
    'woocommerce-nl',
    [{ items: [{ name: 'Bread', quantity: 3 }] }, { address_line_1: 'Molenweg 3' }, { cash_due: 2500 }],
  ],
  ['shopify-ca', [{ cash_due: 4000 }, { items: [{ name: 'Net' }] }, { address_line_2: 'Acme Dental' }]],
  ['slots-us', ['13:00', '18:00', '20:00'].map((time) => ({ window_start_at: at(time) }))],
  ['coopcycle-fr', [{ postal_code: '75012', window_end_at: '2027-04-02T11:00:00.000Z' }]],
])('the sample %s is read right', async (name, orders) => {
  const file = await read(readFileSync(`${REPORTED}/${name}.csv`), name.slice(-2).toUpperCase());
  expect(file).toMatchObject({ orders, errors: [] });
});

test('a heading that we do not know is guessed by a word or by its cells, but never the sender’s', async () => {
  const file = await read(
    'Wohin;PLZ Ort;Sender phone;Tel. privat;NN-Betrag;Termin\nLindenstraße 4;10115 Berlin;030111111;030123456;9,90;Di 13. April ca. 14 Uhr',
    'DE',
  );
  expect(file.orders).toMatchObject([
    {
      ...{ address_line_1: 'Lindenstraße 4', address_line_2: 'Berlin', postal_code: '10115' },
      ...{ phone: '+4930123456', cash_due: 990, window_start_at: at('14:00') },
    },
  ]);
  expect(file.notices.filter(({ kind, row }) => kind === 'guessed' && !row)).toHaveLength(4);
});

test('cells say what a heading means: an order in words, a contact’s number, a house’s addition', async () => {
  const { orders } = await read(
    'Order,Receiver Contact,shippingAddressStreet,shippingAddressNumber,numberAddition,Zip\n2 large boxes,0612345678,Lindelaan,14,B,1017 GL',
    'NL',
  );
  expect(orders).toMatchObject([
    { external_id: undefined, note: '2 large boxes', phone: '+31612345678', address_line_1: 'Lindelaan 14B' },
  ]);
});

test('times with no day take the one other column of dates, unless it is the order’s own', async () => {
  const startOf = async (heading) =>
    (await read(`Address,Tel,Window,${heading}\n1 Mill Lane,07700900111,9-11am,13/04/2027`)).orders[0]
      .window_start_at;
  expect([await startOf('Drop date'), await startOf('Order date')]).toEqual([
    at('09:00'),
    '2027-04-01T09:00:00.000Z',
  ]);
});

describe('a sheet with headings of its own', () => {
  const sheet = (headings, cells, country = 'GB', options = {}) =>
    read(`Address;Email;${headings}\n1 Mill Lane;a@example.com;${cells}`, country, options);

  test.each([
    ['Town', 'Usk', 'GB', { address_line_2: 'Usk' }],
    ['Address 2;Town;Postcode', 'Usk;Usk;NP15 1AA', 'GB', { address_line_2: 'Usk', postal_code: 'NP15 1AA' }],
    ['City (Billing);Ship City', 'Bath;Usk', 'GB', { address_line_2: 'Usk' }],
    ['Bte;Localité', '3;Ixelles', 'BE', { address_line_2: 'Bte 3, Ixelles' }],
    ['City/State/Zip', 'Salem, OR 97301', 'US', { address_line_2: 'Salem, OR', postal_code: '97301' }],
  ])('keeps the town under %s', async (headings, cells, country, order) => {
    expect((await sheet(headings, cells, country)).orders).toMatchObject([
      { address_line_1: '1 Mill Lane', ...order },
    ]);
  });

  test.each([
    ['Owes', '25', { cash_due: 2500 }],
    ['Reste à payer', '6,50', { cash_due: 650 }],
    ['Owes', '1.250000E+01', { cash_due: 1250 }],
    ['Drop day', '2027/04/13', { window_start_at: at('00:00') }],
    ['Drop day', '46490', { window_start_at: at('00:00') }],
    ['Drop day', 'Tues 13/4', { window_start_at: at('00:00') }],
    ['Consegna il;Fascia', '13 aprile;9-12', { window_start_at: at('09:00') }],
    ['Date;AM/PM', '13/04/2027;PM', { window_start_at: at('12:00') }],
    ['Date;Heure souhaitée', '13/04/2027;14h-16h', { window_end_at: at('16:00') }],
    ['Buzzer no', '0412', { note: 'Buzzer no: 0412' }],
  ])('guesses %s, and says so', async (headings, cells, order) => {
    const { orders, notices } = await sheet(headings, cells);
    expect(orders).toMatchObject([order]);
    expect(notices).toContainEqual(expect.objectContaining({ kind: 'guessed', row: null }));
  });

  test.each([
    ['£9.90', 'cash_due'],
    ['9,90', 'cash_due'],
    ['13 April', 'day'],
    ['13/04/2027', 'day'],
    ['after 2pm', 'window'],
  ])('is held for “%s” in a column that is not read, until somebody has looked', async (text, field) => {
    expect(await sheet('Xyz', text)).toMatchObject({ held: [2], errors: [{ field }] });
    for (const choice of [{ accepted: [2] }, { mapping: { Xyz: null } }, { keep_unread: true }])
      expect((await sheet('Xyz', text, 'GB', choice)).orders).toHaveLength(1);
  });

  test.each([
    ['Price', '£9.90'],
    ['Xyz', '£0.00'],
    ['Xyz;Cash', '£9.90;2'],
    ['Sale date', '30/03/2027'],
    ['Xyz;Date', '30/03/2027;13/04/2027'],
    ['Xyz', '14 May Street'],
  ])('is not held for %s: %s', async (headings, cells) => {
    expect((await sheet(headings, cells)).orders).toHaveLength(1);
  });

  test('books neither a pickup nor what has been shipped', async () => {
    expect((await sheet('Order type', 'P')).errors).toMatchObject([{ field: 'task_type' }]);
    expect((await sheet('Type', 'Pickup\n2 Mill Lane;a@example.com;Repair')).errors).toMatchObject([
      { row: 2 },
    ]);
    expect(rowsOf(await sheet('Date Shipped', '30/03/2027'), 'skipped')).toEqual([2]);
  });

  test.each([
    ['Straße;Nr.', 'Ring;12/3/7', 'AT', { address_line_1: 'Ring 12/3/7' }],
    [
      'Calle;No. Ext;No. Int;Colonia',
      'Durango;20;4B;Roma',
      'MX',
      { address_line_1: 'Durango 20', address_line_2: 'No. Int 4B, Roma' },
    ],
    ['Via;Xyz', 'Via Roma;12', 'IT', { address_line_1: 'Via Roma 12' }],
    ['Unit #;Street', '1203;5 Bloor St', 'CA', { address_line_2: '1203' }],
    ['Street;Xyz', '1 Mill Lane;NP15 1AA', 'GB', { postal_code: 'NP15 1AA' }],
  ])('loses no part of the address under %s', async (headings, cells, country, order) => {
    const { orders } = await read(`${headings};Email\n${cells};a@example.com`, country);
    expect(orders).toMatchObject([order]);
  });

  test('does not take the moment of a sale for the delivery’s', async () => {
    const file = await sheet('Date', '2027-04-01 10:12:00');
    expect([file.orders[0].window_start_at, unread(file)]).toEqual([undefined, ['Date']]);
    expect((await sheet('Date', '2027-04-13 10:15:00')).orders).toMatchObject([
      { window_start_at: at('10:15') },
    ]);
  });

  test('takes the order of a date from its heading', async () => {
    const { orders } = await sheet('Delivery before (MM/DD/YYYY)', '04/05/2027 15:00');
    expect(orders).toMatchObject([{ window_end_at: '2027-04-05T15:00:00.000Z' }]);
  });

  test.each([
    ['Round of Tuesday 13 April', '2027-04-13'],
    ['Lieferungen 13.04.2027', '2027-04-13'],
    ['Printed 30/03/2027', '2027-04-01'],
    ['13/04/2027 to 15/04/2027', '2027-04-01'],
    ['Vans 5-6', '2027-04-01'],
  ])('under the title “%s” is for %s', async (title, day) => {
    const { orders } = await read(`${title}\nAddress;Email;Slot\n1 Mill Lane;a@example.com;9-11am`);
    expect(orders).toMatchObject([{ window_start_at: `${day}T09:00:00.000Z` }]);
  });

  test('takes no title for a first name, and leaves a surname in its place', async () => {
    expect((await sheet('Name', 'Dr Patel')).orders).toMatchObject([{ last_name: 'Patel' }]);
    expect((await sheet('Patient', 'Mrs Joan Price')).orders).toMatchObject([
      { first_name: 'Mrs Joan', last_name: 'Price' },
    ]);
  });
});

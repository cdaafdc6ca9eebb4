import { expect, test } from 'vitest';
import { readSale } from '../../../domain/booking/sales.ts';

const read = (sale) => readSale({ total: 2500, lines: [{ ordered: 2 }], ...sale });

test.each([
  ['cancelled', { cancelled: true }],
  ['cancelled', { status: 'wc-failed' }],
  ['cancelled', { financial_status: 'VOIDED' }],
  ['refunded', { financial_status: 'refunded', payment_methods: ['cod'] }],
  ['refunded', { status: 'Remboursée' }],
  ['test', { test: true }],
  ['fulfilled', { status: 'Abgeschlossen' }],
  ['collected', { shipping_method_id: 'local_pickup:3' }],
  ['collected', { shipping_method_title: 'Ritiro in sede' }],
  ['collected', { checkout_method: 'pickup' }],
  ['unpaid', { financial_status: 'pending', payment_methods: ['Bank Deposit'] }],
  ['unpaid', { status: 'pending', payment_methods: ['Cash App Pay'] }],
  ['on_hold', { status: 'on-hold' }],
  [
    'nothing_to_ship',
    {
      lines: [
        { ordered: 1, ships: false },
        { ordered: 2, remaining: 0 },
      ],
    },
  ],
  [null, { shipping_method_title: 'Pickup and delivery', financial_status: 'partially_refunded' }],
])('a sale is left as %s: %j', (skip, sale) => expect(read(sale).skip).toBe(skip));

test.each([
  [2500, { status: 'processing', payment_methods: ['cod'] }],
  [2500, { payment_methods: ['Paiement à la livraison'] }],
  [1000, { financial_status: 'partially_paid', outstanding: 1000, payment_methods: ['Contrassegno'] }],
  [null, { financial_status: 'partially_paid', payment_methods: ['Nachnahme'] }],
  [0, { financial_status: 'paid', payment_methods: ['Cash on Delivery (COD)'] }],
  [0, { outstanding: -500, payment_methods: ['cod'] }],
  [0, { financial_status: 'authorized', outstanding: 2500, payment_methods: ['stripe'] }],
])('%s is due at the door: %j', (cash_due, sale) =>
  expect(read(sale)).toMatchObject({ skip: null, cash_due }),
);

test('only what is still to ship is delivered', () => {
  const lines = [
    { ordered: 3, fulfilled: 1 },
    { ordered: 1, fulfilled: 1 },
    { ordered: 5, remaining: 4 },
  ];
  expect(read({ lines }).lines.map(({ quantity }) => quantity)).toEqual([2, 4]);
});

test('a title is not taken for cash or for a collection by a word alone', () => {
  for (const title of ['Pay by card (no cash on delivery)', 'Bank transfer or cash deposit'])
    expect(readSale({ payment_methods: [title], total: 900, lines: [] })).toMatchObject({ cash_due: 0 });
  expect(readSale({ shipping_method_title: 'Courier collection, same day', lines: [] }).skip).toBeNull();
});

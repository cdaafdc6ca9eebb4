import { describe, expect, test } from 'vitest';
import { WEEKDAYS } from '../../../domain/time/weekdays.ts';
import { hoursOf } from '../../support/hours.ts';
import { useServer } from '../../support/server.ts';
import { attributes, meta, shopsOn } from '../../support/shops/firmWithShop.ts';
import { shopifyOrder } from '../../support/shops/shopify.ts';
import { wooOrder } from '../../support/shops/woo.ts';

const server = useServer();
const { dayIn, bare, giveTo } = shopsOn(server);

describe('what is not booked', () => {
  test('is, with no rules, what goes with another carrier or is collected', async () => {
    const { tell, orders, heard } = await bare('woocommerce');
    const titles = [
      'Flat rate',
      'Cups and saucers van',
      'Royal Mail Tracked 48',
      'DHL Paket',
      'Click & collect',
    ];
    for (const [id, method_title] of titles.entries()) {
      const shipping_lines = [{ method_id: 'flat_rate', method_title }];
      await tell('order.created', wooOrder(id + 1, server.now(), { shipping_lines }));
    }
    await server.pass(1);
    expect(await orders()).toHaveLength(2);
    expect((await heard('?state=skipped')).map(({ reason }) => reason).sort()).toEqual([
      'collected',
      'other_method',
      'other_method',
    ]);
  });

  test('is skipped with its reason, and booked once it is paid or overruled', async () => {
    const { tell, orders, heard, rules } = await bare('woocommerce');
    await rules({ methods: ['local delivery', 'pickup'], postcodes: ['NP2', 'NP19'] });
    const ours = { shipping: { postcode: 'np19 4tx' } };
    const cases = {
      unpaid: { ...ours, status: 'pending' },
      collected: { ...ours, shipping_lines: [{ method_id: 'pickup_location', method_title: 'High Street' }] },
      other_method: { ...ours, shipping_lines: [{ method_id: 'flat_rate', method_title: 'Royal Mail' }] },
      other_area: {},
      refunded: { ...ours, status: 'refunded' },
    };
    for (const [id, fields] of Object.values(cases).entries())
      await tell('order.created', wooOrder(id + 1, server.now(), fields));
    await server.pass(1);
    const skipped = (await heard('?state=skipped')).reverse();
    expect([skipped.map(({ reason }) => reason), await orders()]).toEqual([Object.keys(cases), []]);

    expect((await server.admin.send('POST', `/shop_orders/${skipped[4].id}/book`, {})).status).toBe(409);
    await server.admin.post(`/shop_orders/${skipped[3].id}/book`, {});
    await tell('order.updated', wooOrder(1, server.now(), ours));
    await tell('order.updated', wooOrder(4, server.now(), { customer_note: 'Side door' }));
    await server.pass(1);
    expect(await orders()).toMatchObject([
      { external_id: '4', status: 'open', note: 'Side door' },
      { external_id: '1' },
    ]);
  });

  test('waits with its cause until it is mended or set aside, and people are told once', async () => {
    const { firm, tell, orders, heard, state, record } = await bare('woocommerce');
    const clerk = await firm.staff('dispatcher');
    const cases = [
      [{ shipping: null, billing: { address_1: '' } }, 'address_line_1', { address_line_1: '3 Mended Road' }],
      [{ currency: 'EUR', payment_method: 'cod' }, 'cash_due', { cash_due: 2100 }],
      [meta({ 'Delivery Date': dayIn(-2) }), 'window_end_at', { day: dayIn(2) }],
      [meta({ 'Delivery Date': 'soonish' }), 'day', { day: dayIn(2) }],
      [meta({ 'Time Slot': 'teatime' }), 'window_start_at', { day: dayIn(2) }],
      [{ billing: { email: '', phone: '' } }, 'email'],
    ];
    for (const [id, [fields]] of cases.entries())
      await tell('order.created', wooOrder(id + 1, server.now(), fields));
    await tell('order.created', wooOrder(9, server.now(), { currency: 'EUR' }));
    await server.pass(1);
    const waiting = (await heard('?state=waiting')).reverse();
    expect(waiting.map(({ faults }) => Object.keys(faults)[0])).toEqual(cases.map(([, field]) => field));
    expect(await clerk.get('/notifications')).toMatchObject([{ kind: 'shop_orders_waiting' }]);
    expect((await clerk.send('DELETE', `/shops/${record.id}`)).body.code).toBe('shop_orders_waiting');

    for (const [index, { id }] of waiting.entries()) {
      const order = cases[index][2];
      expect((await clerk.send('POST', `/shop_orders/${id}/book`, {})).status).toBe(422);
      await (order
        ? clerk.post(`/shop_orders/${id}/book`, { order })
        : clerk.put(`/shop_orders/${id}/set_aside`));
    }
    expect((await clerk.send('POST', `/shop_orders/${waiting[0].id}/book`, {})).status).toBe(409);
    // The shop still has what was mended here.
    for (const [id, [fields]] of cases.entries())
      await tell('order.updated', wooOrder(id + 1, server.now(), { ...fields, customer_note: 'Hi' }));
    await server.pass(1);
    expect(await orders()).toMatchObject([
      { external_id: '9', cash_due: 0 },
      ...cases.slice(0, -1).map(([, , mended]) => ({ ...mended, note: 'Hi' })),
    ]);
    expect((await state()).waiting).toBe(0);
  });

  test('for want of a place in its slot waits too, and a move into that slot raises a ticket', async () => {
    const { firm, tell, heard, order, tickets } = await bare('woocommerce');
    await server.admin.post('/delivery_slots', {
      delivery_slot: {
        city_id: firm.city.id,
        weekdays: WEEKDAYS,
        starts: '13:00',
        ends: '15:00',
        capacity: 1,
      },
    });
    const on = (days, more) => ({
      ...meta({ 'Delivery Date': dayIn(days), 'Time Slot': '13:00 - 15:00' }),
      ...more,
    });
    for (const [index, days] of [1, 1, 2].entries())
      await tell('order.created', wooOrder(index + 1, server.now(), on(days)));
    await server.pass(1);
    expect((await heard()).map(({ state }) => state)).toEqual(['booked', 'waiting', 'booked']);
    await tell('order.updated', wooOrder(3, server.now(), on(1, { customer_note: 'Earlier' })));
    expect(await order()).toMatchObject({ day: dayIn(2), note: 'Earlier' });
    expect(await tickets()).toHaveLength(1);
  });

  test('is booked when the rules name its date’s field and order, or the pause ends', async () => {
    const { tell, order, rules } = await bare('shopify', { paused: true });
    const [year, month, day] = dayIn(20).split('-');
    await tell(
      'orders/create',
      shopifyOrder(1, server.now(), attributes({ Wanted: `${month}/${day}/${year}` })),
    );
    expect(await order()).toBeUndefined();
    await rules({ date_field: 'wanted', date_order: 'month_first', paused: false });
    expect(await order()).toMatchObject({ day: dayIn(20), note: null });
  });
});

describe('a bad day', () => {
  test('an order from far away or abroad waits with its town, until a person books it', async () => {
    const { tell, orders, heard } = await bare('shopify');
    const doors = [
      { city: 'Edinburgh', zip: 'EH1 1AA', latitude: 55.95, longitude: -3.19 },
      { city: 'Cork', zip: null, country_code: 'IE', latitude: null, longitude: null },
    ];
    for (const [serial, shipping_address] of doors.entries())
      await tell('orders/create', shopifyOrder(serial, server.now(), { shipping_address }));
    await server.pass(1);
    const waiting = await heard('?state=waiting');
    expect(await orders()).toEqual([]);
    expect(waiting.map(({ fields }) => fields.address_line_2).sort()).toEqual(['Cork, IE', 'Edinburgh']);
    await server.admin.post(`/shop_orders/${waiting[0].id}/book`, { order: waiting[0].fields });
    expect(await orders()).toHaveLength(1);
  });

  test('a card gateway takes no cash, whatever its title says', async () => {
    const { tell, order } = await bare('woocommerce');
    await tell(
      'order.created',
      wooOrder(7, server.now(), { payment_method_title: 'Card, or cash on delivery' }),
    );
    expect(await order()).toMatchObject({ cash_due: 0 });
  });

  test('another slot takes an order from its driver, and one that comes back finds its slot full', async () => {
    const { firm, tell, order, tickets } = await bare('woocommerce');
    const slot = (jckwds_timeslot) =>
      meta({ jckwds_date_ymd: dayIn(1).replaceAll('-', ''), jckwds_timeslot });
    const sold = (fields) =>
      tell('order.updated', wooOrder(7, server.now(), { ...slot('7-9pm'), ...fields }));
    await sold(slot('1-3pm'));
    await giveTo(await firm.driver(), await order());
    server.tick(5);
    await sold();
    expect(await order()).toMatchObject({ user_id: null, window_start_at: `${dayIn(1)}T19:00:00.000Z` });

    await hoursOf(server.admin, firm).slot('19:00', '21:00', 1);
    await sold({ status: 'on-hold' });
    const held = await order();
    await firm.order({ day: dayIn(1) });
    await sold();
    await server.pass(1);
    expect((await server.admin.get(`/orders/${held.id}`)).status).toBe('order_cancelled');
    expect(await tickets()).toHaveLength(1);
  });
});

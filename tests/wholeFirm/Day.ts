import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ADMIN_EMAIL, signInDriver } from '../support/firm.ts';
import { dayOf, daysAfter, isWaiting, local, minutesBetween } from './model/basics.ts';

/** What only a command on the order, its booking or its route may change. */
const PLAIN_FACTS = [
  'status',
  'user_id',
  'address_line_1',
  'pickup_address',
  'job_at',
  'deadline_at',
  'weight',
  'cash_due',
];
const plainFacts = (order) => Object.fromEntries(PLAIN_FACTS.map((name) => [name, order[name]]));

/** Well before a session runs out. */
const SIGN_IN_MINUTES = 8 * 60;

/** A reply that tells of its progress has its result on its last line. */
const resultOf = ({ status, body }) => [
  status,
  typeof body === 'string' ? body.trim().split('\n').at(-1) : body,
];
/** A batch is refused when none of it goes through. */
const isRefusal = ({ status, body }) => status >= 400 || (body.results?.every(({ ok }) => !ok) ?? false);
const refusedIds = ({ results = [], refused = [] }) =>
  [...results.filter(({ ok }) => !ok), ...refused].map(({ id }) => id);

/** One firm's random day: its people, its model, and the one way in which a command reaches the server. */
export class Day {
  /** In plain words, for whoever reads a failure. */
  story = [];
  /** The order that was last dealt with. Trouble tends to follow it. */
  focus;
  calls = 0;
  /** What the checks last read, by path. */
  screens = new Map();

  constructor(server, firm, storeMarks) {
    Object.assign(this, firm, {
      server,
      storeMarks,
      firstDay: dayOf(server.now()),
      signedInAt: server.now(),
    });
  }

  get now() {
    return this.server.now();
  }

  get today() {
    return dayOf(this.now);
  }

  /** Every day that an order of this firm can be for. */
  get period() {
    return { from: daysAfter(this.firstDay, -1), to: daysAfter(this.today, 3) };
  }

  driverWithId(id) {
    return this.drivers.find((driver) => driver.id === id);
  }

  say(words) {
    this.story.push(`    ${local(this.now).toFormat('ccc HH:mm')}  ${words}`);
  }

  async signIn(person) {
    const baseUrl = () => this.server.url;
    person.client = await (person.isDriver
      ? signInDriver(baseUrl, person)
      : this.server.signIn(person.email));
  }

  /** Moves the clock on and runs every duty, which may start dispatch and book standing orders. */
  async pass(minutes, alsoMoves = []) {
    await this.server.pass(60 * minutes);
    this.say(`${minutes} minutes have passed`);
    if (minutesBetween(this.signedInAt, this.now) > SIGN_IN_MINUTES) {
      this.signedInAt = this.now;
      this.server.admin = await this.server.signIn(ADMIN_EMAIL);
      for (const person of [...this.drivers, this.clerk, this.manager, this.controller])
        await this.signIn(person);
    }
    const waiting = this.model.orders.filter(({ status }) => isWaiting(status));
    await this.look({ alsoMoves: [...waiting, ...alsoMoves], books: 'any' });
  }

  /**
   * Sends one call and tells the model. Gives the reply's body, or nothing if it was refused.
   *
   * - `by`, `says`: who does it, and what, in plain words.
   * - `route`, `params`, `query`, `body`: the call. The route is the command's own unless another is named.
   * - `shows`: pairs of an order and what it must show if the call is accepted. `alsoShows` is the same for
   *   those that follow them, and `alsoMoves` lists any others that may change.
   * - `cause`: what the model cannot see in those orders, such as that a handover is of fresh goods.
   *   `causeFor(order)` gives it where it differs between them.
   * - `accepted(body)`: any more that the model must know.
   * - `books`: how many orders it makes. `mustBe` is 'accepted' or 'refused'. One that `isRepeat` must change nothing.
   */
  async act(action) {
    const { by, says, route = this.command.route, shows = [], mustBe } = action;
    const isOwn = route === this.command.route;
    const before = (isOwn || action.isRepeat) && (await this.storeMarks());
    const twice = isOwn && route.startsWith('POST') && !by.isDriver && this.dice.chance(20);
    this.say(`${by.name} ${says}${twice ? ', with a double click' : ''}`);
    const reply = await (twice ? this.sendTwice(route, action) : this.send(route, action));
    const outcome = `${reply.status} ${JSON.stringify(reply.body).slice(0, 300)}`;
    expect(reply.status, `[server error] ${outcome}`).toBeLessThan(500);
    if (mustBe) expect(isRefusal(reply) ? 'refused' : 'accepted', `[answer] ${outcome}`).toBe(mustBe);

    if (isRefusal(reply)) {
      this.story.push(`${this.story.pop()}: refused (${reply.body.code ?? reply.body.results[0]?.message})`);
      if (before)
        expect(await this.storeMarks(), '[refusal] a refused command changed the store').toEqual(before);
      if (isOwn && mustBe) this.isDone = true;
      await this.look({ alsoMoves: shows.map(([order]) => order) });
      return undefined;
    }
    if (action.isRepeat) expect(await this.storeMarks(), '[repeat] it changed the store').toEqual(before);
    if (isOwn) this.isDone = true;
    const done = shows.filter(([order]) => !refusedIds(reply.body).includes(order.id));
    await action.accepted?.(reply.body);
    // On the way to a later step, the reply has all that the model needs.
    if (action.isOnTheWay)
      this.model.hear(
        shows[0][0],
        { ...shows[0][0].facts, ...reply.body },
        { at: this.now, ...action.cause },
      );
    else await this.look({ ...action, shows: done });
    return reply.body;
  }

  send(route, { by, params = [], query = '', body, headers }) {
    const [method, pattern] = route.split(' ');
    const ids = [params].flat();
    this.calls++;
    return by.client.send(
      method,
      pattern.replace(/:\w+/g, () => ids.shift()) + query,
      body ?? (method === 'GET' ? undefined : {}),
      headers,
    );
  }

  async sendTwice(route, action) {
    const keyed = { ...action, headers: { 'idempotency-key': randomUUID(), ...action.headers } };
    const [first, second] = await Promise.all([this.send(route, keyed), this.send(route, keyed)]);
    expect(resultOf(second), '[repeat] a double click has one result').toEqual(resultOf(first));
    return first;
  }

  /** Reads the console's list of orders, and shows the model their plain facts. */
  async look({ shows = [], alsoShows = [], alsoMoves = [], cause = {}, causeFor = () => cause, books } = {}) {
    const { model } = this;
    const rows = (await this.server.admin.list('orders', { city_id: this.city.id })).sort(
      (a, b) => a.id - b.id,
    );
    const named = shows.map(([order]) => order);
    const mayChange = [...named, ...alsoMoves].flatMap(({ booking }) => booking.orders);
    const added = rows.filter(({ id }) => !model.orderWithId(id));
    if (books !== 'any') expect(added.length, '[orders] how many the step booked').toBe(books ?? 0);

    for (const row of rows) {
      const order = model.orderWithId(row.id) ?? model.book(row, (await this.partsOf(row)).parcels);
      if (!added.includes(row) && !mayChange.includes(order))
        expect(plainFacts(row), `[orders] ${order.name} had nothing to do with the step`).toEqual(
          plainFacts(order.facts),
        );
      if (added.includes(row)) this.say(`  (${order.name} is ${row.number}, id ${row.id})`);
      model.hear(order, row, { at: this.now, ...(named.includes(order) && causeFor(order)) });
    }
    await this.sortLegs();
    for (const [order, facts] of [...shows, ...alsoShows])
      expect(order.facts, `[orders] what ${order.name} shows`).toMatchObject(facts);
    if (added.length > 0 || named.length > 0) this.focus = model.orderWithId(added[0]?.id) ?? named[0];
  }

  /** A handover's pay is on its first order. Of several that one step hands over, only the log says which that is. */
  async sortLegs() {
    for (const { legs } of this.model.handovers) {
      for (const leg of legs.filter(({ eventId }) => !eventId))
        leg.eventId = (await this.server.admin.get(`/orders/${leg.order.id}/events`)).findLast(
          ({ order_status }) => order_status,
        ).id;
      legs.sort((a, b) => a.eventId - b.eventId);
    }
  }

  partsOf({ id }) {
    return this.server.admin.get(`/orders/${id}/parts`);
  }
}

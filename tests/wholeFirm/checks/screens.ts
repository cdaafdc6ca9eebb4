// Reads all that people can see of the firm, through the API.
import { parse } from 'csv-parse/sync';
import { rollUp } from '../../../server/modules/office/reports/rollUp.ts';
import { MOBILE } from '../../support/firm.ts';
import { partiesOf } from '../deeds/statements.ts';
import { isUnderWay } from '../model/basics.ts';
import { daysOf } from '../model/statements.ts';

/** They follow from orders, or hold nothing that a check reads. */
const DERIVED =
  /^(runs|plan_drafts|rollups|route_facts|driver_states|scheduler|notifications|audit|ticket|customers|addresses|bookings|payments|allocations|statement_files)/;

const query = (values) => `?${new URLSearchParams(values)}`;
const byKey = async (keys, read) =>
  new Map(await Promise.all([...keys].map(async (key) => [key, await read(key)])));
const idsOf = (records) => records.map(({ id }) => id);

/**
 * Reading is most of what a step costs, so a screen is read again only when the store has changed in what it shows:
 * in one of its orders, or in the firm's own records. `readAt` is the time that its hours count up to.
 */
function readerFor(day, marks) {
  const firmWide = [day.today, Object.entries(marks.firm ?? {}).filter(([table]) => !DERIVED.test(table))];
  async function read(path, mark, client = day.server.admin) {
    const name = `${client.email} ${path}`;
    if (day.screens.get(name)?.mark !== JSON.stringify(mark))
      day.screens.set(name, { mark: JSON.stringify(mark), body: await client.get(path), readAt: day.now });
    return day.screens.get(name);
  }
  const ofOrders = (isShown) => [firmWide, day.model.orders.filter(isShown).map(({ id }) => marks[id])];
  return { read, ofOrders };
}

export async function readScreens(day) {
  const { server, model, period } = day;
  await rollUp(server.app);
  const marks = await day.storeMarks();
  const { read, ofOrders } = readerFor(day, marks);
  const bodyOf = async (...what) => (await read(...what)).body;

  const all = ofOrders(() => true);
  const ofCity = { city_id: day.city.id };
  const live = model.orders.map(({ facts }) => facts).filter((facts) => facts.live);
  const hasHad = (driverId) => (order) => order.formerDriverIds.includes(driverId);
  // Any driver may be asked to fetch goods that are going back.
  const isGoingBack = ({ hasLeft, facts, status }) => hasLeft && facts.live && !isUnderWay(status);
  const ended = (isTheirs = () => true) => ofOrders((order) => order.wasEnded && isTheirs(order));

  function tracking({ id, facts: { company_id, external_id, tracking_url } }) {
    const key = new URL(tracking_url, server.url).searchParams.get('key');
    return bodyOf(
      `/track/${company_id}/${encodeURIComponent(external_id)}${query({ key })}`,
      marks[id].orders,
      server.anonymous,
    );
  }
  function parts({ id }) {
    const { parcels, money_lines, order_events } = marks[id];
    return bodyOf(`/orders/${id}/parts`, [parcels, money_lines, order_events]);
  }
  function preview({ party, party_id }) {
    const isTheirs = party === 'driver' ? hasHad(party_id) : ({ companyId }) => companyId === party_id;
    return read(`/statements/preview${query({ party, party_id, ...period })}`, ended(isTheirs));
  }
  const laterDays = new Set(live.filter((facts) => facts.day > day.today).map((facts) => facts.day));
  const reads = {
    parts: byKey(model.orders, parts),
    tracking: byKey(model.orders, tracking),
    phones: byKey(idsOf(day.drivers), (id) =>
      bodyOf(
        `${MOBILE}/day`,
        ofOrders((order) => hasHad(id)(order) || isGoingBack(order)),
        day.driverWithId(id).client,
      ),
    ),
    board: Promise.all([
      bodyOf('/board/orders', all),
      ...[...laterDays].map((later) =>
        bodyOf(
          `/board/orders?day=${later}`,
          ofOrders(({ facts }) => facts.day === later),
        ),
      ),
    ]).then((lists) => lists.flat()),
    lanes: bodyOf(
      `/board/routes${query({ driver_ids: idsOf(day.drivers) })}`,
      ofOrders(({ formerDriverIds }) => formerDriverIds.length > 0),
    ),
    queuedRoutes: byKey(
      new Set(live.flatMap(({ run_id, user_id }) => (run_id && !user_id ? run_id : []))),
      (id) =>
        bodyOf(
          `/runs/${id}/stops`,
          ofOrders(({ facts }) => facts.run_id === id),
        ),
    ),
    depot: bodyOf(
      `/warehouses/${day.depot.id}/pre_orders`,
      ofOrders(({ siteId, status }) => siteId === day.depot.id || status === 'queued'),
    ),
    previews: byKey(partiesOf(day), preview),
    summary: bodyOf(`/reports/summary${query({ ...ofCity, ...period })}`, all),
    drivers: read(`/reports/drivers${query({ ...ofCity, ...period })}`, ended()),
    exported: bodyOf(
      `/orders/export${query({ filter: JSON.stringify(ofCity) })}`,
      model.orders.map(({ id }) => marks[id].money_lines),
    ).then((csv) => parse(csv, { columns: true, bom: true })),
    cashUps: byKey(daysOf({ from: day.firstDay, to: day.today }), (one) =>
      bodyOf(
        `/cash_up${query({ ...ofCity, day: one })}`,
        ofOrders((order) => order.wasEnded || order.cashProofs.length > 0),
      ),
    ),
  };
  return Object.fromEntries(await byKey(Object.keys(reads), (name) => reads[name]));
}

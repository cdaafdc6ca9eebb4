// What a recipient chooses on their tracking page.
import { daysAfter } from '../model/basics.ts';
import { ANY, FAILED, find, LIVE, ON_BOARD, UNCOLLECTED } from '../states.ts';

const PATH = '/track/:company_id/:external_id';

const fromTheLink = (day, { facts }) => ({
  by: { name: 'its recipient', client: day.server.anonymous },
  params: [facts.company_id, encodeURIComponent(facts.external_id)],
  query: new URL(facts.tracking_url).search,
});

const choosing = (dayFor, ...states) => ({
  route: `PUT ${PATH}/time`,
  async play(day, dice) {
    const order = await find(day, dice.of(...states));
    const chosen = dayFor(day);
    const { price_for_company } = order.facts;
    const isMoved = chosen !== order.facts.day;
    const action = {
      ...fromTheLink(day, order),
      says: `moves ${order.name} to ${chosen}`,
      body: { day: chosen },
      cause: { isByRecipient: true },
      shows: [
        [order, { day: chosen, price_for_company, ...(isMoved && { user_id: null }) }],
        ...order.booking.orders.filter((other) => other.wayOut && other !== order).map((back) => [back, {}]),
      ],
    };
    if ((await day.act(action)) && dice.chance(30)) await day.act({ ...action, isRepeat: true });
  },
});

export const RECIPIENT = {
  'the recipient puts it off': choosing((day) => daysAfter(day.today, 1), UNCOLLECTED, ON_BOARD, FAILED, ANY),
  'the recipient wants it today': choosing((day) => day.today, UNCOLLECTED, FAILED),
  'the recipient names a safe place': {
    route: `PUT ${PATH}/leave`,
    async play(day, dice) {
      const order = await find(day, LIVE);
      await day.act({
        ...fromTheLink(day, order),
        says: `says where to leave ${order.name}`,
        body: { leave: { with: dice.of('safe_place', 'neighbour'), text: 'At number 9' } },
        shows: [[order, { status: order.status }]],
      });
    },
  },
};

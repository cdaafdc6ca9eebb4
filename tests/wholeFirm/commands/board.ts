// The dispatch board's own calls.
import { expect } from 'vitest';
import { otherDriver } from '../deeds/drive.ts';
import { namesOf } from '../deeds/routes.ts';
import { FAILED, find, findSome, UNCOLLECTED, UNDER_WAY } from '../states.ts';

const ASSIGN = 'POST /board/assign';

function drag(day, orders, driver) {
  const user_id = driver?.id ?? null;
  return day.act({
    by: day.controller,
    says: `drags ${namesOf(orders)} to ${driver?.name ?? 'the list'}`,
    route: ASSIGN,
    body: {
      orders: orders.map(({ id, driverId }) => ({ id, user_id: driverId })),
      driver_id: user_id,
      force: true,
    },
    shows: orders.map((order) => [order, { user_id }]),
  });
}

/** All that an undo must put back. A driver who had accepted is asked again. */
const standing = ({
  facts: { status, user_id, assign_policy, marketplace, price_for_company, price_for_driver },
}) => ({
  ...{ user_id, assign_policy, marketplace, price_for_company, price_for_driver },
  ...(!user_id && { status }),
});

export const BOARD = {
  'drag on the board': {
    route: ASSIGN,
    play: async (day, dice) => drag(day, await findSome(day, UNCOLLECTED), dice.of(null, ...day.drivers)),
  },
  'drag and undo': {
    route: 'POST /board/undo',
    async play(day, dice) {
      const order = await find(day, dice.of(UNCOLLECTED, UNCOLLECTED, FAILED));
      const before = order.booking.orders.map((each) => [each, standing(each)]);
      const moved = await drag(day, [order], otherDriver(day, order.driverId));
      if (!moved?.undo || moved.refused.length > 0) return;
      await day.act({
        by: day.controller,
        says: 'undoes that',
        body: moved.undo,
        shows: before,
        mustBe: 'accepted',
      });
    },
  },
  'reorder a lane': {
    route: 'POST /board/reorder',
    async play(day) {
      const { driverId } = await find(day, UNDER_WAY);
      const laneOf = async () =>
        (await day.server.admin.get(`/board/routes?driver_ids=${driverId}`))[0]?.stops ?? [];
      if (!driverId) return;
      const stops = await laneOf();
      const isLater = ({ order_id }) => order_id === stops[0].order_id;
      const jobIds = (some) => some.map(({ job_id }) => job_id);
      const job_ids = jobIds([...stops.filter((stop) => !isLater(stop)), ...stops.filter(isLater)]);
      const body = { driver_id: driverId, job_ids, seen_job_ids: jobIds(stops) };
      if (
        await day.act({
          by: day.controller,
          says: `puts ${day.driverWithId(driverId).name}’s first order last`,
          body,
        })
      )
        expect(jobIds(await laneOf()), '[routes] the order of the stops').toEqual(job_ids);
    },
  },
  'sequence a lane afresh': {
    route: 'GET /users/:id/reset_route_recalculation',
    play(day, dice) {
      const driver = dice.one(day.drivers);
      return day.act({
        by: day.controller,
        says: `has ${driver.name}’s stops sequenced afresh`,
        params: driver.id,
      });
    },
  },
};

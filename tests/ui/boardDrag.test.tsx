import { expect, test } from 'vitest';
import { sequenceFault } from '../../domain/dispatch/sequenceFault.ts';
import { Drag } from '../../src/admin/dispatch/Drag.ts';
import { moveOf } from '../../src/admin/dispatch/moves.ts';

const stops = [1, 2, 1, 3, 2, 3].map((order_id, place, all) => ({
  job_id: place + 1,
  order_id,
  run_id: 1,
  kind: all.indexOf(order_id) === place ? 'pickup' : 'delivery',
}));
const routes = new Map([[7, stops]]);
const orders = [{ id: 1, user_id: 7 }];

test('a drop assigns, unassigns or does nothing, by where it lands', () => {
  expect(moveOf({ orders }, { driverId: 8 }, routes)).toEqual({ orders, driver_id: 8 });
  expect(moveOf({ orders }, 'unassigned', routes)).toEqual({ orders, driver_id: null });
  expect(moveOf({ orders }, { driverId: 7 }, routes)).toBeNull();
  expect(moveOf({ orders, jobId: 5 }, { driverId: 7, beforeJobId: 1 }, routes).job_ids).toEqual([
    2, 5, 1, 3, 4, 6,
  ]);
});

test('no drop within a lane loses a stop or puts a drop-off before its pickup', () => {
  for (const { job_id: jobId } of stops)
    for (const beforeJobId of [1, 2, 3, 4, 5, 6, undefined]) {
      const ids = moveOf({ orders, jobId }, { driverId: 7, beforeJobId }, routes)?.job_ids ?? [
        1, 2, 3, 4, 5, 6,
      ];
      expect(ids.toSorted()).toEqual([1, 2, 3, 4, 5, 6]);
      expect(
        sequenceFault(
          stops,
          ids.map((id) => stops[id - 1]),
        ),
      ).toBeNull();
    }
});

test.each([
  [2, null],
  [20, 'move'],
])('a press that travels %i px gives %s', (x, result) => {
  const drag = new Drag();
  drag.press({ orders }, { x: 0, y: 0 });
  drag.travel({ x, y: 0 }, () => ({ target: 'unassigned', move: 'move' }));
  expect([drag.release(), drag.release()]).toEqual([result, null]);
});

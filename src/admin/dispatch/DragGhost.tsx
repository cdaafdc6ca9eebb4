import { type ReactNode, useSyncExternalStore } from 'react';
import { useTranslate } from 'react-admin';
import { isAssignment } from '../../../dataProviders/dispatch.ts';
import { useSettled } from '../../../resources/common/inputs/useSettled.ts';
import { Effect } from './Effect.tsx';
import type { DeskState } from './useDesk.ts';

const WIDTH = 330;
const HEIGHT = 170;

/** Follows the pointer, and says what a drop here would do. */
export function DragGhost({ desk: { drag, scene } }: { desk: DeskState }): ReactNode {
  const translate = useTranslate();
  const dragging = useSyncExternalStore(drag.subscribe, drag.current);
  // The server is asked only about a place where the pointer rests.
  const aimedAt = JSON.stringify(dragging?.move ?? null);
  const isResting = useSettled(aimedAt) === aimedAt;
  if (!dragging) return null;

  const { x, y, load, move } = dragging;
  const street = scene.orderById.get(load.orders[0]?.id ?? 0)?.order.address_line_1;
  const driver = scene.all.drivers.find(({ id }) => id === move?.driver_id)?.driver.name;
  const outcome =
    move && (isAssignment(move) ? (driver ?? translate('board.unassigned')) : translate('board.new_place'));
  const side = y + HEIGHT > innerHeight ? { bottom: innerHeight - y + 20 } : { top: y + 20 };
  return (
    <div
      role="status"
      className="drag-ghost"
      style={{ width: WIDTH, left: Math.min(x + 14, innerWidth - WIDTH - 8), ...side }}
    >
      <b>
        {load.orders.length > 1
          ? translate('assign.order_count', { smart_count: load.orders.length })
          : street}
        {outcome && ` → ${outcome}`}
      </b>
      {move && isResting && <Effect move={move} scene={scene} />}
    </div>
  );
}

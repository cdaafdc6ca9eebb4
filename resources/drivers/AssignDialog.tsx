import { type ReactElement, useState } from 'react';
import { sendAssignment } from '../../dataProviders/dispatch.ts';
import type { LiveOrder } from '../../domain/dispatch/board.ts';
import type { DriverOption } from '../../domain/dispatch/drivers.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { DriverPicker } from './DriverPicker.tsx';

/** Gives an order to a driver, or to another. Choosing one who is not eligible forces it, and the row says why. */
export function AssignDialog({ order, onClose }: { order: LiveOrder; onClose: () => void }): ReactElement {
  // As it was when the dialog opened, so that whoever assigns it meanwhile wins.
  const [seen] = useState(order);
  async function send({ id, obstacles }: DriverOption): Promise<void> {
    const orders = [{ id: seen.id, user_id: seen.user_id }];
    const { refused } = await sendAssignment({ orders, driver_id: id, force: obstacles.length > 0 });
    if (refused[0]) throw new Error(refused[0].message);
  }
  const assign = useCommand(send, { failed: 'assign.failed', done: 'assign.done', changes: ['orders'] });
  return (
    <DriverPicker
      orders={[seen]}
      isBusy={assign.isPending}
      onChoose={(driver) => assign.mutate(driver, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import type { Assignment } from '../../../domain/dispatch/board.ts';
import { DriverPicker } from '../../../resources/drivers/DriverPicker.tsx';
import { HandOverDialog } from '../../../resources/drivers/HandOverDialog.tsx';
import { CancelOrderDialog } from '../../../resources/orders/CancelOrderDialog.tsx';
import { NewOrder } from '../../../resources/orders/CreateOrderButton.tsx';
import { Effect } from './Effect.tsx';
import { assignmentOf } from './moves.ts';
import type { DeskState } from './useDesk.ts';

function RuleBroken({ desk: { mover, scene }, move }: { desk: DeskState; move: Assignment }): ReactElement {
  const translate = useTranslate();
  const driver = scene.all.drivers.find(({ id }) => id === move.driver_id)?.driver.name;
  return (
    <Dialog open onClose={mover.dismiss} fullWidth maxWidth="xs">
      <DialogTitle>{translate('board.breaks_rule', { driver })}</DialogTitle>
      <DialogContent>
        <Effect move={move} scene={scene} />
      </DialogContent>
      <DialogActions>
        <Button color="secondary" onClick={mover.dismiss}>
          {translate('ra.action.cancel')}
        </Button>
        <Button autoFocus variant="contained" onClick={() => mover.make({ ...move, force: true })}>
          {translate('assign.anyway')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function DeskDialogs({ desk }: { desk: DeskState }): ReactNode {
  const { asked, mover, scene } = desk;
  const close = (): void => desk.ask(undefined);
  if (mover.doubted) return <RuleBroken desk={desk} move={mover.doubted} />;
  if (!asked) return null;
  const { kind, orders } = asked;
  if (kind === 'book') return <NewOrder onClose={close} />;
  if (kind === 'hand_over') return <HandOverDialog orders={orders} onClose={close} />;
  if (kind === 'cancel') return <CancelOrderDialog orders={orders} onClose={close} />;
  return (
    <DriverPicker
      orders={orders}
      onClose={close}
      onChoose={({ id, obstacles }) => {
        // The row has said "Assign anyway", and why.
        mover.make({ ...assignmentOf(orders, id), force: obstacles.length > 0 });
        close();
      }}
      effectOf={(driverId) => <Effect move={assignmentOf(orders, driverId)} scene={scene} />}
    />
  );
}

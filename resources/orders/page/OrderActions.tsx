import ExpandMoreIcon from '@mui/icons-material/ExpandMore';
import { Button, Menu, MenuItem } from '@mui/material';
import { type ComponentType, type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Action } from '../../../domain/access/policy.ts';
import type { Order } from '../../../domain/entities/order.ts';
import {
  allowedMoves,
  canMove,
  hasEnded,
  hasReached,
  isOnBoard,
  isWaiting,
} from '../../../domain/orders/lifecycle.ts';
import { DialogButton } from '../../common/commands/DialogButton.tsx';
import { AssignDialog } from '../../drivers/AssignDialog.tsx';
import { HandOverDialog } from '../../drivers/HandOverDialog.tsx';
import { RaiseTicketDialog } from '../../tickets/RaiseTicketDialog.tsx';
import { BookAgain } from '../BookAgain.tsx';
import { CancelOrderDialog } from '../CancelOrderDialog.tsx';
import type { BatchProps } from '../dialogs/BatchDialog.tsx';
import { CompleteDialog } from '../dialogs/CompleteDialog.tsx';
import { type OrderDialogProps, PricesDialog } from '../dialogs/corrections.tsx';
import { DetailsDialog } from '../dialogs/DetailsDialog.tsx';
import { ExtraDialog } from '../dialogs/ExtraDialog.tsx';
import { ForceStatusDialog } from '../dialogs/ForceStatusDialog.tsx';
import { MarketplaceDialog } from '../dialogs/MarketplaceDialog.tsx';
import { RejectDialog } from '../dialogs/RejectDialog.tsx';
import { RescheduleDialog } from '../dialogs/RescheduleDialog.tsx';
import { ResetDialog } from '../dialogs/ResetDialog.tsx';
import { SplitDialog } from '../dialogs/SplitDialog.tsx';
import { TrackingLinkDialog } from '../dialogs/TrackingLinkDialog.tsx';
import { mayCorrect } from './mayCorrect.ts';

interface Command {
  label: string;
  right: Action<'orders'>;
  applies: (order: Order) => boolean;
  Form: ComponentType<OrderDialogProps>;
}

const forOne =
  (Batch: ComponentType<BatchProps>): Command['Form'] =>
  ({ order, onClose }) => <Batch orders={[order]} onClose={onClose} />;

const always = (): boolean => true;
const isUnderWay = ({ status }: Order): boolean => !hasEnded(status);
const isUncollected = (order: Order): boolean =>
  isUnderWay(order) && !hasReached(order.status_before_hold ?? order.status, 'pickup_done');
/** An order that has ended is live for as long as a driver has goods of it. */
const isCarried = ({ status, status_before_hold, live }: Order): boolean =>
  hasEnded(status) ? live : isOnBoard(status_before_hold ?? status);
const mayChange = ({ status }: Order): boolean =>
  !['delivery_done', 'archived'].includes(status) || mayI('orders', 'reopen');
const canReset = (order: Order): boolean =>
  mayChange(order) && allowedMoves(order).some((to) => to === 'open' || to === 'dispatching');

const COMMANDS: Command[] = [
  {
    label: 'orders.edit_details',
    right: 'edit',
    applies: mayCorrect,
    Form: DetailsDialog,
  },
  {
    label: 'orders.reschedule.action',
    right: 'dispatch',
    applies: isUnderWay,
    Form: forOne(RescheduleDialog),
  },
  { label: 'orders.reset.action', right: 'dispatch', applies: canReset, Form: forOne(ResetDialog) },
  {
    label: 'marketplace.title',
    right: 'dispatch',
    applies: ({ status, located }) => located && isWaiting(status),
    Form: MarketplaceDialog,
  },
  { label: 'tickets.raise', right: 'dispatch', applies: always, Form: RaiseTicketDialog },
  { label: 'orders.again.action', right: 'create', applies: always, Form: BookAgain },
  { label: 'orders.split.action', right: 'create', applies: always, Form: SplitDialog },
  { label: 'orders.edit_prices', right: 'edit_prices', applies: always, Form: PricesDialog },
  { label: 'pricing.add_extra', right: 'edit_prices', applies: always, Form: ExtraDialog },
  { label: 'orders.force.action', right: 'dispatch', applies: mayChange, Form: ForceStatusDialog },
  { label: 'orders.complete.action', right: 'dispatch', applies: isUnderWay, Form: forOne(CompleteDialog) },
  { label: 'orders.reject.action', right: 'dispatch', applies: isUncollected, Form: forOne(RejectDialog) },
  { label: 'orders.cancel.action', right: 'cancel', applies: isUnderWay, Form: forOne(CancelOrderDialog) },
];

/** The commands that this role may give, and that the order can take as it stands. */
export function OrderActions({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  // As they were when the menu opened, so that they do not change places under the pointer.
  const [listed, setListed] = useState<Command[]>([]);
  const [open, setOpen] = useState<Command | null>(null);
  const commands = COMMANDS.filter(({ right, applies }) => mayI('orders', right) && applies(order));

  function choose(command: Command): void {
    setAnchor(null);
    setOpen(command);
  }

  return (
    <>
      {mayI('orders', 'edit') && (
        <DialogButton
          label="orders.link.action"
          variant="outlined"
          size="medium"
          dialog={(onClose) => <TrackingLinkDialog order={order} onClose={onClose} />}
        />
      )}
      {commands.length > 0 && (
        <Button
          variant="outlined"
          endIcon={<ExpandMoreIcon />}
          aria-haspopup="menu"
          onClick={({ currentTarget }) => {
            setListed(commands);
            setAnchor(currentTarget);
          }}
        >
          {translate('orders.actions')}
        </Button>
      )}
      {mayI('orders', 'dispatch') && order.located && canMove(order, 'assigned') && (
        <DialogButton
          label={order.user_id ? 'orders.reassign' : 'assign.assign'}
          variant="contained"
          size="medium"
          dialog={(onClose) => <AssignDialog order={order} onClose={onClose} />}
        />
      )}
      {mayI('orders', 'dispatch') && isCarried(order) && (
        <DialogButton
          label="board.do.hand_over"
          variant="outlined"
          size="medium"
          dialog={(onClose) => <HandOverDialog orders={[order]} onClose={onClose} />}
        />
      )}
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {listed.map((command) => (
          <MenuItem key={command.label} onClick={() => choose(command)}>
            {translate(command.label)}
          </MenuItem>
        ))}
      </Menu>
      {open && <open.Form order={order} onClose={() => setOpen(null)} />}
    </>
  );
}

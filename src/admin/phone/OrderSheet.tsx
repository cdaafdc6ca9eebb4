import LaterIcon from '@mui/icons-material/ArrowDownward';
import EarlierIcon from '@mui/icons-material/ArrowUpward';
import UndoIcon from '@mui/icons-material/Undo';
import { Button, CircularProgress, IconButton, NativeSelect } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import { DriverContact } from '../../../resources/drivers/DriverContact.tsx';
import { useWait } from '../../../resources/orders/useWait.ts';
import { joined, orderPath } from '../../../resources/orders/wordsOf.ts';
import { orderCommands } from '../dispatch/commands.ts';
import { reorderingOf } from '../dispatch/moves.ts';
import type { DeskState } from '../dispatch/useDesk.ts';
import { placeOf } from '../drawer/lines.tsx';
import { OrderSummary } from './OrderSummary.tsx';
import { Sheet } from './Sheet.tsx';

/** For a stop that was tapped on its route: one place at a time, or straight to any. */
function PlaceOnRoute({ desk, driverId }: { desk: DeskState; driverId: number }): ReactNode {
  const translate = useTranslate();
  const { scene, selection, mover } = desk;
  const stops = scene.routes.get(driverId) ?? [];
  const from = stops.findIndex(({ job_id }) => job_id === selection.jobId);
  if (from < 0 || stops.length < 2) return null;
  const { earlier, later } = orderCommands(desk);
  // A driver's next route follows this one, and a stop cannot cross into it.
  const isInReach = (place: number): boolean => stops[place]?.run_id === stops[from]?.run_id;
  function moveTo(to: number): void {
    const move = reorderingOf(driverId, stops, from, to);
    if (move) mover.make(move);
  }
  return (
    <div className="beside">
      <NativeSelect
        className="grow"
        disableUnderline
        value={from}
        disabled={mover.isBusy}
        onChange={({ target }) => moveTo(Number(target.value))}
        inputProps={{ 'aria-label': translate('board.new_place') }}
      >
        {stops.map((stop, place) => (
          <option key={stop.job_id} value={place} disabled={!isInReach(place)}>
            {place === from
              ? translate('phone.place', { place: place + 1, count: stops.length })
              : joined([place + 1, placeOf(scene.orderById.get(stop.order_id)?.order, stop)])}
          </option>
        ))}
      </NativeSelect>
      <IconButton
        className="framed"
        aria-label={translate('board.do.earlier')}
        disabled={!earlier || !isInReach(from - 1) || mover.isBusy}
        onClick={earlier}
      >
        <EarlierIcon />
      </IconButton>
      <IconButton
        className="framed"
        aria-label={translate('board.do.later')}
        disabled={!later || !isInReach(from + 1) || mover.isBusy}
        onClick={later}
      >
        <LaterIcon />
      </IconButton>
    </div>
  );
}

function WhoHasIt({ desk, order }: { desk: DeskState; order: LiveOrder }): ReactNode {
  const wait = useWait(order);
  const [firstDriverId] = useState(order.user_id);
  if (!order.user_id)
    return (
      wait && (
        <p className="muted" role="note">
          {wait}
        </p>
      )
    );
  if (desk.selection.jobId && order.user_id === firstDriverId)
    return <PlaceOnRoute desk={desk} driverId={order.user_id} />;
  return <DriverContact id={order.user_id} name={order.driver_name} />;
}

/** Only once a move was made from this sheet: an older one would be taken for this order's. */
function LastMove({ desk: { mover } }: { desk: DeskState }): ReactNode {
  const translate = useTranslate();
  const [before] = useState(mover.moveCount);
  if (!mover.isBusy && mover.moveCount <= before) return null;
  return (
    <div className="beside last-move">
      <div role="status" className="grow">
        {mover.isBusy ? (
          <CircularProgress size={16} aria-label={translate('ra.page.loading')} />
        ) : (
          mover.lastText
        )}
      </div>
      {mover.canUndo && (
        <Button startIcon={<UndoIcon />} disabled={mover.isBusy} onClick={mover.undo}>
          {translate('board.do.undo')}
        </Button>
      )}
    </div>
  );
}

/** The selected order, or several from the map, and what can be done with it. */
export function OrderSheet({ desk }: { desk: DeskState }): ReactElement {
  const translate = useTranslate();
  const { selected, scene, mover } = desk;
  const item = selected.length === 1 ? scene.orderById.get(selected[0]?.id ?? 0) : undefined;
  const { assign, unassign, hand_over } = orderCommands(desk);
  const button = (
    label: string,
    run: (() => void) | undefined,
    variant: 'outlined' | 'contained',
  ): ReactNode =>
    run && (
      <Button variant={variant} disabled={mover.isBusy} onClick={run}>
        {translate(label)}
      </Button>
    );
  const heading = item ? (
    <OrderSummary item={item} now={scene.now} />
  ) : (
    <b>{translate('assign.order_count', { smart_count: selected.length })}</b>
  );
  // It grows upwards, so what comes and goes is at the top and the buttons stay under the thumb.
  return (
    <Sheet desk={desk} heading={heading}>
      <LastMove desk={desk} />
      {item && <WhoHasIt desk={desk} order={item.order} />}
      <div className="buttons">
        {item && (
          <Button variant="outlined" component={Link} to={orderPath(item.id)}>
            {translate('phone.open')}
          </Button>
        )}
        {button('phone.take_off', unassign, 'outlined')}
        {button('board.do.hand_over', hand_over, assign ? 'outlined' : 'contained')}
        {button(item?.order.user_id ? 'orders.reassign' : 'assign.assign', assign, 'contained')}
      </div>
    </Sheet>
  );
}

import UndoIcon from '@mui/icons-material/Undo';
import { Button, CircularProgress, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import { joined, orderPath } from '../../../resources/orders/wordsOf.ts';
import { useAlarmWords } from '../drawer/lines.tsx';
import { BOARD_KEYS } from '../shortcuts/keys.ts';
import { orderCommands } from './commands.ts';
import type { DeskState } from './useDesk.ts';

function OneOrder({ order, now }: { order: LiveOrder; now: string }): ReactElement {
  const translate = useTranslate();
  return (
    <>
      <Link component={RouterLink} to={orderPath(order.id)} sx={{ fontWeight: 650 }}>
        {order.address_line_1}
      </Link>{' '}
      <span className="alarm">{useAlarmWords(now)(order)}</span>{' '}
      {order.unread_messages > 0 && (
        <Link component={RouterLink} to={`${orderPath(order.id)}?tab=messages`} sx={{ mr: 0.5 }}>
          {translate('orders.messages.unread', { smart_count: order.unread_messages })}
        </Link>
      )}
      <span className="muted">
        {joined([order.number, translate(`status.${order.status}`), order.driver_name])}
      </span>
    </>
  );
}

/** What is selected and what can be done with it, and the last move with its undo. */
export function SelectionBar({ desk, hint }: { desk: DeskState; hint: string }): ReactElement {
  const translate = useTranslate();
  const { selected, mover, scene } = desk;
  const commands = orderCommands(desk);
  const [first, second] = selected;
  return (
    <section className="live-pane selection-bar" aria-label={translate('board.selection')}>
      <div className="clip">
        {!first && <span className="muted">{hint}</span>}
        {first && !second && <OneOrder order={first} now={scene.now} />}
        {second && <b>{translate('assign.order_count', { smart_count: selected.length })}</b>}
      </div>
      {(['assign', 'unassign', 'hand_over', 'cancel'] as const)
        .filter((name) => commands[name])
        .map((name) => (
          <Button
            key={name}
            size="small"
            variant={name === 'assign' ? 'contained' : 'text'}
            color={name === 'cancel' ? 'secondary' : 'primary'}
            aria-keyshortcuts={BOARD_KEYS[name][0]}
            onClick={commands[name]}
          >
            {translate(`board.do.${name}`)}
          </Button>
        ))}
      <div role="status" className="clip end muted">
        {mover.isBusy ? (
          <CircularProgress size={14} aria-label={translate('ra.page.loading')} />
        ) : (
          mover.lastText
        )}
      </div>
      {mover.canUndo && (
        <Button size="small" startIcon={<UndoIcon />} onClick={mover.undo}>
          {translate('board.do.undo')}
        </Button>
      )}
    </section>
  );
}

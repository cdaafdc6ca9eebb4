import { Menu, MenuItem } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import { NotLoaded } from '../../../resources/common/layout/Loaded.tsx';
import { orderPath } from '../../../resources/orders/wordsOf.ts';
import { selectOrders } from '../map/selection.ts';
import type { OrderItem } from '../map/useScene.ts';
import { BOARD_KEYS, isTyping } from '../shortcuts/keys.ts';
import { commandFor, ORDER_COMMANDS, orderCommands } from './commands.ts';
import { DeskDialogs } from './DeskDialogs.tsx';
import { DragGhost } from './DragGhost.tsx';
import type { DeskState } from './useDesk.ts';
import { idAround, watchPointer } from './watchPointer.ts';

interface Props {
  desk: DeskState;
  /** The list that the arrow keys move through. */
  list: readonly OrderItem[];
  children: ReactNode;
}

/** The frame of a live screen, which gives all within it dragging, shortcuts, a menu and the dialogs. */
export function Desk({ desk, list, children }: Props): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const root = useRef<HTMLDivElement>(null);
  const [menuAt, setMenuAt] = useState<{ left: number; top: number }>();
  const { scene, drag } = desk;

  const latest = useEffectEvent(() => desk);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (target.matches('.live-search') && ['Enter', 'ArrowDown'].includes(event.key)) target.blur();
    else if (event.defaultPrevented || isTyping(event)) return;
    const run = commandFor(event, desk, list, (id) => navigate(orderPath(id)));
    if (run) event.preventDefault();
    run?.();
  });
  const onMenu = useEffectEvent((event: MouseEvent) => {
    const id = idAround(event.target, 'order');
    if (!id) return;
    event.preventDefault();
    if (!desk.selection.orderIds.has(id))
      desk.select({ ...selectOrders([id]), jobId: idAround(event.target, 'job') });
    setMenuAt({ left: event.x, top: event.y });
  });
  useEffect(() => {
    const element = root.current as HTMLElement;
    const stopping = new AbortController();
    document.addEventListener('keydown', (event) => onKey(event), { signal: stopping.signal });
    element.addEventListener('contextmenu', (event) => onMenu(event), { signal: stopping.signal });
    const stopWatching = watchPointer(element, drag, () => latest());
    return () => {
      stopping.abort();
      stopWatching();
    };
  }, [drag]);

  const commands = orderCommands(desk);
  return (
    <div ref={root} className="desk">
      {scene.isLoaded ? (
        children
      ) : (
        <div className="live-column">
          <NotLoaded error={scene.error} />
        </div>
      )}
      <DragGhost desk={desk} />
      <DeskDialogs desk={desk} />
      {menuAt && (
        <Menu
          open
          anchorReference="anchorPosition"
          anchorPosition={menuAt}
          onClose={() => setMenuAt(undefined)}
          onClick={() => setMenuAt(undefined)}
        >
          {ORDER_COMMANDS.map((name) => (
            <MenuItem
              key={name}
              dense
              disabled={!commands[name]}
              onClick={commands[name]}
              sx={{ gap: 3, justifyContent: 'space-between' }}
            >
              {translate(`board.do.${name}`)} <kbd>{BOARD_KEYS[name][0]}</kbd>
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}

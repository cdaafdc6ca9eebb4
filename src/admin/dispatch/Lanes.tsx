import ZoomInIcon from '@mui/icons-material/ZoomIn';
import ZoomOutIcon from '@mui/icons-material/ZoomOut';
import { IconButton, Menu, MenuItem } from '@mui/material';
import { type ReactElement, useMemo, useState } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { useCity } from '../../../dataProviders/cities.ts';
import { instantAt } from '../../../domain/time/instants.ts';
import { DriverCommands } from '../../../resources/drivers/DriverCommands.tsx';
import { useFormat } from '../../ui/format.ts';
import { useWindow } from '../drawer/useWindow.ts';
import { selectOrders } from '../map/selection.ts';
import type { DriverItem } from '../map/useScene.ts';
import { Lane } from './Lane.tsx';
import { type Axis, pixelOf, ticksOf } from './laneLayout.ts';
import { assignmentOf } from './moves.ts';
import type { DeskState } from './useDesk.ts';

/** These two match live.css. */
const LANE_HEIGHT = 40;
const AXIS_HEIGHT = 28;
const AXIS_WIDTH = 2400;
const ZOOMS = [3, 6, 12, 24, 48];

function LaneMenu(props: {
  desk: DeskState;
  driverId: number;
  anchor: HTMLElement;
  onClose: () => void;
}): ReactElement {
  const { desk, driverId, anchor, onClose } = props;
  const translate = useTranslate();
  // The lane may scroll out of the page while its menu is open.
  const [{ left, bottom: top }] = useState(() => anchor.getBoundingClientRect());
  const others = desk.selected.filter(({ user_id }) => user_id !== driverId);
  const own = (desk.scene.routes.get(driverId) ?? []).map(({ order_id }) => order_id);
  const closing = (run: () => void) => (): void => {
    run();
    onClose();
  };
  return (
    <Menu
      open
      anchorReference="anchorPosition"
      anchorPosition={{ left, top }}
      onClose={onClose}
      slotProps={{ list: { dense: true } }}
    >
      <MenuItem
        disabled={others.length === 0}
        onClick={closing(() => desk.mover.make(assignmentOf(others, driverId)))}
      >
        {translate('board.assign_here')}
      </MenuItem>
      <MenuItem divider disabled={own.length === 0} onClick={closing(() => desk.select(selectOrders(own)))}>
        {translate('board.select_theirs')}
      </MenuItem>
      <DriverCommands driverId={driverId} onDone={onClose} />
    </Menu>
  );
}

function Ticks({ axis }: { axis: Axis }): ReactElement {
  const format = useFormat();
  const zone = useCity(null)?.time_zone;
  const ticks = useMemo(
    () =>
      ticksOf(axis).map((time) => (
        <span key={time} style={{ left: pixelOf(axis, time) }}>
          {format.time(instantAt(time), zone)}
        </span>
      )),
    [axis, format, zone],
  );
  return (
    <div className="lanes-ticks" style={{ width: axis.width }}>
      {ticks}
    </div>
  );
}

/** A lane for each driver, with their remaining stops on a time axis that begins now. */
export function Lanes({ desk, drivers }: { desk: DeskState; drivers: readonly DriverItem[] }): ReactElement {
  const translate = useTranslate();
  const { scene, selection } = desk;
  const [pixelsAMinute, zoom] = useStore('board.zoom', 12);
  const [menu, setMenu] = useState<{ driverId: number; anchor: HTMLElement }>();
  const axis = useMemo(
    () => ({ now: Date.parse(scene.now), pixelsAMinute, width: AXIS_WIDTH }),
    [scene.now, pixelsAMinute],
  );
  const litId = selection.driverId ?? scene.orderById.get(selection.leadId ?? 0)?.order.user_id ?? undefined;
  const { ref, first, last } = useWindow(
    LANE_HEIGHT,
    drivers.map(({ id }) => id),
    litId,
    AXIS_HEIGHT,
  );

  function zoomButton(label: string, step: number, icon: ReactElement): ReactElement {
    const next = ZOOMS[ZOOMS.indexOf(pixelsAMinute) + step];
    return (
      <IconButton
        size="small"
        sx={{ p: '3px' }}
        aria-label={translate(label)}
        disabled={!next}
        onClick={() => next && zoom(next)}
      >
        {icon}
      </IconButton>
    );
  }

  return (
    <section className="live-pane lanes" aria-label={translate('map.filter.drivers')}>
      <div ref={ref} className="lanes-scroll">
        <div className="lanes-axis">
          <div className="lane-head">
            <b>{translate('map.driver_count', { smart_count: drivers.length })}</b>
            {zoomButton('board.zoom_out', -1, <ZoomOutIcon fontSize="small" />)}
            {zoomButton('board.zoom_in', 1, <ZoomInIcon fontSize="small" />)}
          </div>
          <Ticks axis={axis} />
        </div>
        {drivers.length === 0 && <p className="live-empty">{translate('board.no_drivers')}</p>}
        <ul style={{ height: drivers.length * LANE_HEIGHT }}>
          {drivers.slice(first, last).map((item, place) => (
            <Lane
              key={item.id}
              {...{ item, desk, axis }}
              top={(first + place) * LANE_HEIGHT}
              isLit={item.id === litId}
              onMenu={(anchor) => setMenu({ driverId: item.id, anchor })}
            />
          ))}
        </ul>
      </div>
      {menu && <LaneMenu desk={desk} {...menu} onClose={() => setMenu(undefined)} />}
    </section>
  );
}

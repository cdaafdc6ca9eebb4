import { useState } from 'react';
import { useStore } from 'react-admin';
import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import type { Filtering } from '../map/FilterButton.tsx';
import { NO_FILTERS } from '../map/filters.ts';
import { type Selecting, useSelection } from '../map/selection.ts';
import { useScene } from '../map/useScene.ts';
import { Drag } from './Drag.ts';
import { type Mover, useMover } from './useMover.ts';

/** A dialog keeps the orders as they were when it opened, so that a change meanwhile is noticed. */
type Asked = { kind: 'book' | 'assign' | 'cancel' | 'hand_over'; orders: LiveOrder[] };

/** What the parts of a live screen share. */
export interface DeskState extends Filtering, Selecting {
  /** The selected orders that are still live, the most urgent first. */
  selected: LiveOrder[];
  /** A later day that is shown in place of today. It is not remembered, so a board never opens on one. */
  day: string | undefined;
  setDay: (day: string | undefined) => void;
  mover: Mover;
  drag: Drag;
  asked: Asked | undefined;
  ask: (asked: Asked | undefined) => void;
}

/** Each page remembers its own filters. */
export function useDesk(page: 'board' | 'map'): DeskState {
  const [filters, setFilters] = useStore(`${page}.picked`, NO_FILTERS);
  const [day, setDay] = useState<string>();
  const scene = useScene(filters, day);
  const selecting = useSelection();
  const [drag] = useState(() => new Drag());
  const [asked, ask] = useState<Asked>();
  const selected = scene.all.orders
    .filter(({ id }) => selecting.selection.orderIds.has(id))
    .map(({ order }) => order);
  return {
    ...selecting,
    scene,
    filters,
    setFilters,
    day,
    setDay,
    selected,
    mover: useMover(),
    drag,
    asked,
    ask,
  };
}

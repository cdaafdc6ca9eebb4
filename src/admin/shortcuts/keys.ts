import { type Destination, openToMe } from '../menu/destinations.ts';

/** The keys of the board and the map, as the help shows them. */
export const BOARD_KEYS = {
  step: ['J', 'K', '↓', '↑'],
  extend: ['Shift ↓', 'Shift ↑'],
  all: ['Ctrl A'],
  book: ['B'],
  next_risk: ['N'],
  assign: ['A'],
  unassign: ['U'],
  hand_over: ['H'],
  earlier: ['['],
  later: [']'],
  undo: ['Z', 'Ctrl Z'],
  open: ['O'],
  cancel: ['C'],
  search: ['F'],
  clear: ['Esc'],
};

const PLACES = { H: '', B: 'dispatch', O: 'orders', T: 'tickets', M: 'map', R: 'runs', D: 'drivers' };

/** The menu's items that G and a second key go to, of those that this user may open. */
export function places(): { key: string; item: Destination }[] {
  return Object.entries(PLACES).flatMap(([key, path]) => openToMe([path]).map((item) => ({ key, item })));
}

const TAKES_KEYS = 'input, textarea, select, [role=combobox], [role=dialog], [role=menu], .MuiModal-root';

/** Whether a key press belongs to a field, a menu or a dialog. */
export const isTyping = ({ target }: KeyboardEvent): boolean =>
  (target as HTMLElement).closest(TAKES_KEYS) !== null;

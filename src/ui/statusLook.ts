import type { OrderStatus } from '../../domain/orders/lifecycle.ts';

type Tone = 'idle' | 'waiting' | 'assigned' | 'collecting' | 'delivering' | 'done';

const RING = 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16';
const ARROW = 'M4 12h15M13 6l6 6-6 6';
const PIN = 'M12 21s7-6 7-11a7 7 0 0 0-14 0c0 5 7 11 7 11M12 10h.01';

/** One colour and one icon for each status, wherever it shows. Icons are strokes on a 24-unit square. */
const LOOKS: Record<OrderStatus, [Tone, string]> = {
  open: ['waiting', RING],
  queued: ['idle', 'M5 7h14M5 12h14M5 17h9'],
  dispatching: [
    'waiting',
    'M12 12h.01M8 8a6 6 0 0 0 0 8M16 8a6 6 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14',
  ],
  assigned: ['assigned', 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 20c1-5 13-5 14 0'],
  order_arrived: ['assigned', 'M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M2 20c1-5 13-5 14 0M16 11l2 2 4-5'],
  pickup_started: ['collecting', ARROW],
  pickup_arrived: ['collecting', 'M4 10l2-6h12l2 6zM6 10v10h12V10M10 20v-5h4v5'],
  pickup_done: ['delivering', 'M4 8l8-4 8 4v8l-8 4-8-4zM4 8l8 4 8-4M12 12v8'],
  delivery_started: ['delivering', 'M12 3l7 17-7-4-7 4z'],
  delivery_arrived: ['delivering', PIN],
  delivery_done: ['done', 'M5 13l4 4L19 7'],
  on_hold: ['waiting', 'M9 6v12M15 6v12'],
  order_cancelled: ['idle', 'M6 6l12 12M18 6L6 18'],
  archived: ['idle', 'M4 5h16v4H4zM6 9v10h12V9M10 13h4'],
};

export const statusColour = (status: OrderStatus): string => `var(--tone-${LOOKS[status][0]})`;

export const statusIconPath = (status: OrderStatus): string => LOOKS[status][1];

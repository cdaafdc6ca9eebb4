import type { Drag } from './Drag.ts';
import { moveOf, type Target } from './moves.ts';
import type { DeskState } from './useDesk.ts';

// Any element can take part in a drag by its attributes: `data-order` and `data-job` are dragged,
// and `data-driver` and `data-unassigned` are dropped on.

const EDGE = 28;
const SCROLL_STEP = 12;

export function idAround(element: EventTarget | null, name: 'order' | 'job' | 'driver'): number | undefined {
  const holder = element instanceof Element ? element.closest(`[data-${name}]`) : null;
  return holder ? Number(holder.getAttribute(`data-${name}`)) : undefined;
}

function targetAt(x: number, y: number): Target | null {
  const element = document.elementFromPoint(x, y);
  if (element?.closest('[data-unassigned]')) return 'unassigned';
  const driverId = idAround(element, 'driver');
  if (!driverId) return null;
  const next = [...(element?.closest('[data-driver]')?.querySelectorAll('[data-job]') ?? [])].find((stop) => {
    const { left, width } = stop.getBoundingClientRect();
    return x < left + width / 2;
  });
  return { driverId, beforeJobId: idAround(next ?? null, 'job') };
}

/** Held near the top or foot of the lanes, a drag scrolls them. */
function scrollNear(x: number, y: number): void {
  const lanes = document.elementFromPoint(x, y)?.closest('.lanes-scroll');
  if (!lanes) return;
  const { top, bottom } = lanes.getBoundingClientRect();
  lanes.scrollTop += SCROLL_STEP * (Number(y > bottom - EDGE / 2) - Number(y < top + EDGE));
}

/** Feeds the pointer's events within `root` to the drag, and makes the move on a drop. Returns a function that stops. */
export function watchPointer(root: HTMLElement, drag: Drag, desk: () => DeskState): () => void {
  const stopping = new AbortController();
  const options = { signal: stopping.signal };

  function press({ target, button, x, y }: PointerEvent): void {
    const id = idAround(target, 'order');
    if (!id || button !== 0) return;
    const { scene, selection } = desk();
    const ids = selection.orderIds.has(id) ? [...selection.orderIds] : [id];
    const orders = ids.flatMap((each) => scene.orderById.get(each)?.order ?? []);
    drag.press({ orders, jobId: idAround(target, 'job') }, { x, y });
  }
  function travel({ x, y }: { x: number; y: number }): void {
    drag.travel({ x, y }, (load) => {
      const target = targetAt(x, y);
      return { target, move: moveOf(load, target, desk().scene.routes) };
    });
  }
  function drop(): void {
    const move = drag.release();
    if (move) desk().mover.make(move);
  }
  const scrolling = setInterval(() => {
    const held = drag.current();
    if (!held) return;
    scrollNear(held.x, held.y);
    travel(held);
  }, 50);

  root.addEventListener('pointerdown', press, options);
  window.addEventListener('pointermove', travel, options);
  window.addEventListener('pointerup', drop, options);
  window.addEventListener('pointercancel', () => drag.release(), options);
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && drag.release(), options);
  return () => {
    clearInterval(scrolling);
    stopping.abort();
  };
}

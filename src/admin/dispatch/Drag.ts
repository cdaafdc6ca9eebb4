import type { Move } from '../../../dataProviders/dispatch.ts';
import type { Load, Target } from './moves.ts';

interface Spot {
  x: number;
  y: number;
}

export interface Dragging extends Spot {
  load: Load;
  target: Target | null;
  move: Move | null;
}

/** A press that strays less than this is a click. */
const SLACK = 5;

/** One pointer's press, travel and release. It knows nothing of React or the page. */
export class Drag {
  private pressed?: Spot & { load: Load };
  private dragging: Dragging | null = null;
  private readonly listeners = new Set<() => void>();

  current = (): Dragging | null => this.dragging;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  press(load: Load, at: Spot): void {
    this.pressed = { ...at, load };
  }

  /** `aim` is asked only once the press has become a drag. */
  travel(at: Spot, aim: (load: Load) => Pick<Dragging, 'target' | 'move'>): void {
    const { pressed } = this;
    if (!pressed || (!this.dragging && Math.hypot(at.x - pressed.x, at.y - pressed.y) < SLACK)) return;
    this.set({ ...at, load: pressed.load, ...aim(pressed.load) });
  }

  /** Ends the drag, and gives the move that was shown last. To cancel is to ignore it. */
  release(): Move | null {
    const move = this.dragging?.move ?? null;
    this.pressed = undefined;
    if (this.dragging) this.set(null);
    return move;
  }

  private set(dragging: Dragging | null): void {
    this.dragging = dragging;
    for (const listener of this.listeners) listener();
  }
}

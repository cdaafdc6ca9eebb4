import { useRef, useState } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import {
  isAssignment,
  type Move,
  sendAssignment,
  sendReordering,
  sendUndo,
} from '../../../dataProviders/dispatch.ts';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import type { Assignment, RefusedOrder, Reordering } from '../../../domain/dispatch/board.ts';
import { useCause } from '../../../resources/common/commands/useCause.ts';

interface Done {
  text: string;
  /** Null for a move that cannot be taken back whole. */
  undo: (() => Promise<void>) | null;
}

export interface Mover {
  make: (move: Move) => void;
  undo: () => void;
  isBusy: boolean;
  /** The last move, which the next undo would take back if it can. */
  lastText: string | undefined;
  canUndo: boolean;
  /** The moves made, less those undone. */
  moveCount: number;
  /** An assignment that breaks a rule, and waits for the dispatcher's word. */
  doubted: Assignment | undefined;
  dismiss: () => void;
}

const MOST_UNDOS = 20;
const MOST_REASONS = 3;
const LONG_ENOUGH_TO_READ = { type: 'error', autoHideDuration: 8000 } as const;

/** Sends moves one after another, says how each went, and keeps them to undo. */
export function useMover(): Mover {
  const translate = useTranslate();
  const notify = useNotify();
  const cause = useCause();
  const history = useRef<Done[]>([]);
  const moveCount = useRef(0);
  const turn = useRef(Promise.resolve());
  const [pending, setPending] = useState(0);
  const [doubted, doubt] = useState<Assignment>();

  // The text is ready, and must not be taken for a key or a template.
  const complain = (text: string): void =>
    notify('board.said', { ...LONG_ENOUGH_TO_READ, messageArgs: { text } });

  function remember(text: string, undo: Done['undo']): void {
    moveCount.current++;
    history.current = [...history.current.slice(1 - MOST_UNDOS), { text, undo }];
  }

  function tellOf(refused: RefusedOrder[]): void {
    const reasons = refused.slice(0, MOST_REASONS).map(({ message }) => message);
    if (refused.length > MOST_REASONS)
      reasons.push(translate('board.more', { count: refused.length - MOST_REASONS }));
    if (refused.length > 0) complain(reasons.join('; '));
  }

  async function assign(assignment: Assignment): Promise<void> {
    const { orders, refused, undo } = await sendAssignment(assignment);
    tellOf(refused);
    const moved = orders.filter(
      ({ id, user_id }) =>
        !refused.some((each) => each.id === id) &&
        assignment.orders.some((seen) => seen.id === id && seen.user_id !== user_id),
    );
    const [first] = moved;
    if (!first) return;
    const smart_count = undo?.orders.length ?? moved.length;
    const words = { smart_count, number: first.number, driver: first.driver_name };
    remember(
      translate(assignment.driver_id ? 'board.assigned' : 'board.unassigned_done', words),
      undo && (() => sendUndo(undo)),
    );
  }

  async function reorder(reordering: Reordering): Promise<void> {
    await sendReordering(reordering);
    const back = { ...reordering, job_ids: reordering.seen_job_ids, seen_job_ids: reordering.job_ids };
    remember(translate('board.reordered'), () => sendReordering(back));
  }

  function inTurn(step: () => Promise<unknown>): void {
    setPending((count) => count + 1);
    turn.current = turn.current.then(step).then(() => setPending((count) => count - 1));
  }

  function make(move: Move): void {
    doubt(undefined);
    inTurn(() =>
      (isAssignment(move) ? assign(move) : reorder(move)).catch((error: unknown) => {
        if (isAssignment(move) && !move.force && errorBodyOf(error).code === 'not_eligible') doubt(move);
        else complain(cause('board.move_failed', error));
      }),
    );
  }

  async function undoLast(): Promise<void> {
    const last = history.current.at(-1);
    if (!last?.undo) return;
    history.current.pop();
    try {
      await last.undo();
      moveCount.current--;
    } catch (error) {
      // A refusal is final. With no answer at all, it can be tried again.
      if (!errorBodyOf(error).code) history.current.push(last);
      complain(cause('board.undo_failed', error));
    }
  }

  const lastText = history.current.at(-1)?.text;
  return {
    make,
    undo: () => inTurn(undoLast),
    isBusy: pending > 0,
    lastText,
    moveCount: moveCount.current,
    canUndo: Boolean(history.current.at(-1)?.undo),
    doubted,
    dismiss: () => doubt(undefined),
  };
}

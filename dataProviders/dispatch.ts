import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type {
  Assignment,
  AssignmentResult,
  BoardBackdrop,
  MovePreview,
  Reordering,
  Undo,
} from '../domain/dispatch/board.ts';
import type { DriverOption } from '../domain/dispatch/drivers.ts';
import { call } from './http.ts';
import { applyLiveOrders } from './liveOrders.ts';
import { applyRoutes } from './liveRoutes.ts';

export const fetchDriverOptions = (orderId: number): Promise<DriverOption[]> =>
  call('GET /orders/{id}/drivers', { params: { id: orderId } });

export type Move = Assignment | Reordering;

export const isAssignment = (move: Move): move is Assignment => 'orders' in move;

export function useBoardBackdrop(): UseQueryResult<BoardBackdrop> {
  return useQuery({
    queryKey: ['backdrop'],
    queryFn: () => call('GET /board/ground'),
    // Shifts begin and end with no change to announce.
    refetchInterval: 60_000,
    meta: { tables: ['companies', 'service_areas', 'way_points', 'shifts'] },
  });
}

export function useMovePreview(move: Move): UseQueryResult<MovePreview> {
  return useQuery({
    queryKey: ['preview', move],
    queryFn: () =>
      isAssignment(move)
        ? call('POST /board/assign/preview', { body: move })
        : call('POST /board/reorder/preview', { body: move }),
    gcTime: 0,
    retry: false,
  });
}

export async function sendAssignment(assignment: Assignment): Promise<AssignmentResult> {
  const result = await call('POST /board/assign', { body: assignment });
  applyLiveOrders(result.orders);
  return result;
}

export async function sendUndo(undo: Undo): Promise<void> {
  applyLiveOrders((await call('POST /board/undo', { body: undo })).orders);
}

export async function sendReordering(reordering: Reordering): Promise<void> {
  applyRoutes([reordering.driver_id], await call('POST /board/reorder', { body: reordering }));
}

import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type {
  Assignment,
  AssignmentResult,
  DriverRoute,
  Ground,
  LiveOrder,
  Preview,
  Reordering,
  Undo,
} from '../domain/dispatch/board.ts';
import type { DriverOption } from '../domain/dispatch/drivers.ts';
import { call } from './http.ts';
import { applyLiveOrders } from './liveOrders.ts';
import { applyRoutes } from './liveRoutes.ts';

export const fetchDriverOptions = (orderId: number): Promise<DriverOption[]> =>
  call('GET', `/orders/${orderId}/drivers`);

export type Move = Assignment | Reordering;

export const isAssignment = (move: Move): move is Assignment => 'orders' in move;

export function useGround(): UseQueryResult<Ground> {
  return useQuery({
    queryKey: ['ground'],
    queryFn: () => call<Ground>('GET', '/board/ground'),
    // Shifts begin and end with no change to announce.
    refetchInterval: 60_000,
    meta: { tables: ['companies', 'service_areas', 'way_points', 'shifts'] },
  });
}

export function usePreview(move: Move): UseQueryResult<Preview> {
  return useQuery({
    queryKey: ['preview', move],
    queryFn: () => call<Preview>('POST', `/board/${isAssignment(move) ? 'assign' : 'reorder'}/preview`, move),
    gcTime: 0,
    retry: false,
  });
}

export async function sendAssignment(assignment: Assignment): Promise<AssignmentResult> {
  const result = await call<AssignmentResult>('POST', '/board/assign', assignment);
  applyLiveOrders(result.orders);
  return result;
}

export async function sendUndo(undo: Undo): Promise<void> {
  applyLiveOrders((await call<{ orders: LiveOrder[] }>('POST', '/board/undo', undo)).orders);
}

export async function sendReordering(reordering: Reordering): Promise<void> {
  applyRoutes([reordering.driver_id], await call<DriverRoute[]>('POST', '/board/reorder', reordering));
}

/**
 * A filter of the orders' list. With no day, it is what waits at a warehouse now. A day's pre-orders are those
 * booked for it, wherever they have got to, and those from before it that still wait.
 */
export function preOrdersFilter(company_id: number, day?: string): Record<string, unknown> {
  if (!day) return { company_id, status: 'queued' };
  return {
    company_id,
    any_of: [
      { assign_policy: 'queued', day },
      { status: 'queued', day_lte: day },
    ],
  };
}

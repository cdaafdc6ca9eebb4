import type { LeftWith } from '../../../../domain/field/problems.ts';
import type { Reading } from '../../platform/work/work.ts';
import { logOf } from './events.ts';

/** Where the order's last delivery was left, if not with its customer. */
export async function whereLeft(
  reading: Reading,
  orderId: number,
): Promise<{ with: LeftWith; text: string | null } | null> {
  const { details } =
    (await logOf(reading, orderId).where('order_status', '=', 'delivery_done').execute()).at(-1) ?? {};
  return details?.left_with
    ? { with: details.left_with, text: details.resolution_additional_info ?? null }
    : null;
}

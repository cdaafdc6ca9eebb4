import type { VisitInput } from '../../../../domain/orders/input.ts';
import { visitInput } from '../../../../domain/orders/input.ts';

/** The fields of `input` that belong on a job. */
export function visitFields(input: Partial<VisitInput>): Partial<VisitInput> {
  return Object.fromEntries(Object.entries(input).filter(([name]) => name in visitInput.shape));
}

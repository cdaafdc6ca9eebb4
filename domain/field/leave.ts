import type { LeftWith } from './problems.ts';
import type { ProofRules } from './proofs.ts';

/** As long as the driver may type. */
export const LONGEST_LEAVE_TEXT = 200;

/** Nobody at a safe place pays, signs or says a PIN. A neighbour can sign or be told the PIN, but is not asked to pay. */
export function mayBeLeft(leftWith: LeftWith, { signature, pin }: ProofRules, cashDue: number): boolean {
  if (cashDue > 0) return false;
  return leftWith === 'neighbour' || (signature !== 'mandatory' && pin !== 'mandatory');
}

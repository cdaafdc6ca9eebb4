import { fieldsOf, type Shape } from '../../../../domain/entities/entity.ts';
import { isAnyOf, type Row, untyped } from '../../../db/expressions.ts';
import { type FieldFault, refuseFaults } from '../refusals/refusal.ts';
import type { Reading } from '../work/work.ts';
import { inScope } from './scope.ts';

const idsIn = (value: unknown): number[] => [value].flat().filter((each) => typeof each === 'number');

/** Each id that `input` adds must be of a record in use that the actor can see. */
export async function checkReferences(
  reading: Reading,
  shape: Shape,
  input: Row,
  before: Row | null = null,
): Promise<void> {
  const faults: Record<string, FieldFault> = {};
  for (const { name, target } of fieldsOf(shape)) {
    const added = [...new Set(idsIn(input[name]))].filter((id) => !idsIn(before?.[name]).includes(id));
    if (!target || added.length === 0) continue;

    const found = await untyped(reading.db)
      .selectFrom(target)
      .select('id')
      .where(isAnyOf('id', added))
      .where('archived_at', 'is', null)
      .where(inScope(reading.actor, target))
      .forKeyShare()
      .execute();
    if (found.length < added.length) faults[name] = 'no_such_record';
  }
  refuseFaults(faults);
}

import { type Warning, warning } from '../../../domain/entities/warning.ts';
import { invalid } from '../../problems.ts';
import type { Keeper } from '../records/keeper.ts';

export const warnings: Keeper<Warning> = {
  entity: warning,
  async derive({ actor }, draft, before) {
    const kind = draft.kind ?? 'note';
    if (kind === 'note' && !draft.message) throw invalid({ message: 'required' });
    return before ? {} : { author_name: actor?.name ?? null };
  },
};

import { Alert } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { order as orderEntity } from '../../../domain/entities/order.ts';
import { ChangeList } from '../../common/history/ChangeList.tsx';
import { changesBetween } from '../../common/history/changesBetween.ts';

interface StaleGuard<V> {
  /** The values when the dialog opened. */
  opened: V;
  /** Throws once for each change that someone else made meanwhile, which `notice` then shows. */
  refuseUnseen: () => void;
  notice: ReactNode;
}

/** An order's version moves with each step that its driver takes, so an edit is stale only if its own fields moved. */
export function useStaleGuard<V extends Record<string, unknown>>(current: V): StaleGuard<V> {
  const [opened] = useState(current);
  const [seen, setSeen] = useState(current);

  function refuseUnseen(): void {
    if (Object.keys(changesBetween(seen, current)).length === 0) return;
    setSeen(current);
    throw new Error('errors.stale');
  }

  const shown = changesBetween(opened, seen);
  const notice = Object.keys(shown).length > 0 && (
    <Alert severity="warning" sx={{ mb: 1 }}>
      <ChangeList entity={orderEntity} changes={shown} />
    </Alert>
  );
  return { opened, refuseUnseen, notice };
}

import { useTranslate } from 'react-admin';
import { errorBodyOf } from '../../../dataProviders/http.ts';
import type { Entity } from '../../../domain/entities/entity.ts';
import { useLabels } from '../fields/labels.ts';
import { messageOf } from './useCause.ts';

type Action = 'create' | 'update' | 'delete' | 'restore';

/** Words a failed write: what failed, in the resource's own words if it has any, and then the cause. */
export function useFailure(
  entity: Entity,
): (action: Action, record: Record<string, unknown>, error: unknown) => string {
  const translate = useTranslate();
  const labels = useLabels(entity.name);
  return (action, record, error) => {
    const kind = record.warehouse ? 'warehouses' : entity.name;
    const what = translate(`resources.${kind}.${action}_failed`, { _: translate(`common.${action}_failed`) });
    const faults = Object.entries(errorBodyOf(error).errors ?? {}).map(
      ([name, why]) => `${labels.field(name)}: ${why}`,
    );
    return translate('common.failed_because', {
      what,
      cause: faults.join('; ') || messageOf(error, translate),
    });
  };
}

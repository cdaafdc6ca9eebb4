import { useRecordContext } from 'react-admin';
import type { Entity } from '../../../domain/entities/entity.ts';

/** Where the open record's audit log is read, or with no entity that of the firm's settings. */
export function useHistoryPath(entity: Entity | undefined): string {
  const id = useRecordContext()?.id;
  return entity ? `${entity.name}/${id}/history` : 'object_settings/history';
}

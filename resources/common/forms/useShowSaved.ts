import { useQueryClient } from '@tanstack/react-query';
import type { RaRecord } from 'react-admin';

/** Puts a record that the server has just answered with on its open page, and fetches again whatever lists it. */
export function useShowSaved(resource: string): (record: RaRecord) => void {
  const queryClient = useQueryClient();
  return (record) => {
    queryClient.setQueriesData({ queryKey: [resource, 'getOne', { id: String(record.id) }] }, record);
    queryClient.invalidateQueries({ queryKey: [resource] });
    queryClient.invalidateQueries({ queryKey: [`choices/${resource}`] });
  };
}

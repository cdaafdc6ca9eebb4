import { useGetList } from 'ra-core';
import { call } from './http.ts';
import { storedSession } from './session.ts';

export const markAllRead = (): Promise<unknown> => call('PUT /notifications/any/read_all');

export const markRead = (id: number): Promise<unknown> =>
  call('PUT /notifications/{id}', { params: { id }, body: { notification: { read: true } } });

export function useUnreadCount(): number | undefined {
  const filter = { user_id: storedSession()?.id, read: false };
  return useGetList('notifications', { filter, pagination: { page: 1, perPage: 1 } }).total;
}

import { useQuery } from '@tanstack/react-query';
import { mayI } from './authProvider.ts';
import { call } from './http.ts';

/** The first part of the key of every query that reads drivers' messages, and the table that keeps it live. */
export const TALK = 'driver_messages';

export const conversationPath = (driverId: number): string => `/admin/messages?driver=${driverId}`;

/** Drivers' messages that nobody in the office has read. There are none for a role that may not read them. */
export function useUnreadMessages(): { total: number; of: (driverId: number) => number } {
  const { data = [] } = useQuery({
    queryKey: [TALK, 'unread'],
    queryFn: () => call('GET /conversations/unread'),
    meta: { tables: [TALK] },
    enabled: mayI('driver_messages', 'read'),
    // Each lane of the board asks as it scrolls into view, and changes are announced.
    staleTime: 60_000,
  });
  return {
    total: data.reduce((sum, { count }) => sum + count, 0),
    of: (driverId) => data.find(({ driver_id }) => driver_id === driverId)?.count ?? 0,
  };
}

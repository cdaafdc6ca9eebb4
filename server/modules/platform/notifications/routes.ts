import * as z from 'zod';
import { type Notification, notification } from '../../../../domain/entities/notification.ts';
import { nextVersion } from '../../../db/expressions.ts';
import type { RecordRules } from '../records/recordRules.ts';
import { recordRoutes } from '../records/routes.ts';
import { invalid } from '../refusals/refusal.ts';
import { act } from '../routes/act.ts';
import { type Api, allow, viewerOf } from '../routes/route.ts';
import type { Work } from '../work/work.ts';

const notifications: RecordRules<Notification> = {
  entity: notification,
  async derive({ actor }, draft, before) {
    if (!before) {
      if (!draft.message) throw invalid({ message: 'required' });
      return { sender_id: actor?.id, user_id: draft.user_id ?? actor?.id };
    }
    if (draft.user_id !== before.user_id) throw invalid({ user_id: 'fixed' });
    if (draft.message !== before.message && actor?.id !== before.sender_id)
      throw invalid({ message: 'fixed' });
    return {};
  },
};

async function readAll(work: Work, userId: number): Promise<{ count: number }> {
  const marked = await work.db
    .updateTable('notifications')
    .set({ read: true, version: nextVersion, updated_at: work.now })
    .where((row) => row.and({ user_id: userId, read: false }))
    .returning('id')
    .execute();
  for (const { id } of marked) work.announce('notifications', id);
  return { count: marked.length };
}

export function notificationRoutes(api: Api): void {
  recordRoutes(api, notifications);
  api.put(
    '/notifications/any/read_all',
    { config: allow('notifications', 'edit'), schema: { response: { 200: z.object({ count: z.int() }) } } },
    (request) => act(request, (work) => readAll(work, viewerOf(request).id)),
  );
}

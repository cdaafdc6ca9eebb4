import { can, ROLES, type Subject } from '../../../../domain/access/policy.ts';
import type { Notification } from '../../../../domain/entities/notification.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { searchText } from '../../../../domain/text/search.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { viewerWithoutSession } from '../sessions/findViewer.ts';

export type Notice = Pick<Notification, 'kind'> &
  Partial<Pick<Notification, 'vehicle_id' | 'document_id'>> & { message: string };

/** Gives each member of staff who may do this the notices that `noticesFor` words from what they can see. */
export async function tellStaff(
  work: Work,
  [subject, action]: [Subject, string],
  noticesFor: (reading: Reading, language: Language) => Promise<Notice[]>,
): Promise<void> {
  const roles = ROLES.filter((role) => can(role, subject, action));
  const staff = await work.db
    .selectFrom('users')
    .select(['id', 'user_type as role', 'service_area_ids', 'language'])
    .where('user_type', 'in', roles)
    .where('status', '=', 'active')
    .where('archived_at', 'is', null)
    .execute();
  const usual = (await settingsFor(work)).language;
  for (const person of staff) {
    const actor = await viewerWithoutSession(work, { ...person, name: '' });
    const rows = (await noticesFor({ ...work, actor }, person.language ?? usual)).map((notice) => ({
      ...notice,
      user_id: person.id,
      search_text: searchText([notice.message]),
      created_at: work.now,
      updated_at: work.now,
    }));
    if (rows.length === 0) continue;
    const added = await work.db.insertInto('notifications').values(rows).returning('id').execute();
    for (const { id } of added) work.announce('notifications', id);
  }
}

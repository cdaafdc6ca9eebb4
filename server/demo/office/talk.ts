import { idsOf } from '../../../domain/collections/lists.ts';
import { addMinutes } from '../../../domain/time/instants.ts';
import { markRead } from '../../modules/field/talk/markRead.ts';
import { sendMessage } from '../../modules/field/talk/sendMessage.ts';
import type { Work } from '../../modules/platform/work/work.ts';
import { loginOf, simulatedLogin, viewerOf } from '../seedPeople.ts';

type Line = [from: 'driver' | 'office', minutesAgo: number, text: string];

/** By the driver's login. The last line of each is left unread. */
const CONVERSATIONS: Record<string, Line[]> = {
  [simulatedLogin(1)]: [
    ['driver', 52, 'The warehouse gate is locked. Is there a code?'],
    ['office', 50, 'Ring the bell at bay 2. They know that you are coming.'],
    ['driver', 47, 'I am in, thanks.'],
  ],
  [simulatedLogin(2)]: [
    ['office', 31, 'Can you stay an extra hour today?'],
    ['driver', 26, 'Yes, but I must charge the scooter first. Is ten minutes all right?'],
  ],
  [loginOf('driver')]: [
    ['office', 12, 'Welcome aboard. Clock in when you are ready, and write if you get stuck.'],
  ],
};

/** The last hour's messages between drivers and the office, unless there are some. */
export async function seedTalk(work: Work): Promise<void> {
  const messages = work.db.selectFrom('driver_messages').select('id');
  const office = await viewerOf(work, loginOf('controller'), 'controller');
  if (!office || (await messages.executeTakeFirst())) return;
  for (const [email, lines] of Object.entries(CONVERSATIONS)) {
    const driver = await viewerOf(work, email, 'driver');
    if (!driver) continue;
    for (const [from, minutesAgo, text] of lines) {
      const then = { ...work, now: addMinutes(work.now, -minutesAgo) };
      const sender = from === 'driver' ? driver : office;
      await markRead(then, sender, driver.id, { message_ids: idsOf(await messages.execute()) });
      await sendMessage(then, sender, driver.id, { client_id: `demo ${minutesAgo}`, text });
    }
  }
}

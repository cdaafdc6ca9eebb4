import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { DriverMessage, Talk } from '../../../domain/field/talkReplies.ts';
import type { UnsentReport } from '../state/outbox.ts';
import { serverTime } from '../state/phone.ts';

const NO_TALK: Talk = { messages: [], has_earlier: false, unread_ids: [], support_phone: null };

/** A day that an older version kept on the phone has none. */
export const talkIn = (day: DriverDay): Talk => day.talk ?? NO_TALK;

/** A message that only the phone knows of so far, with an id that the server never gives. */
function unsentMessage({
  client_id,
  at,
  text,
  file,
}: Extract<UnsentReport, { type: 'message' }>): DriverMessage {
  return {
    id: -Date.parse(at),
    client_id,
    from_driver: true,
    sender_name: null,
    is_broadcast: false,
    text: text ?? null,
    has_picture: Boolean(file),
    written_at: serverTime(at),
    read_at: null,
  };
}

/** The server may have the report already, if only its answer was lost. */
export function talkAfter(talk: Talk, report: Extract<UnsentReport, { type: 'message' | 'read' }>): Talk {
  if (report.type === 'read')
    return { ...talk, unread_ids: talk.unread_ids.filter((id) => !report.message_ids.includes(id)) };
  const isHeard = talk.messages.some(({ client_id }) => client_id === report.client_id);
  return isHeard ? talk : { ...talk, messages: [...talk.messages, unsentMessage(report)] };
}

import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';

/** Between the office and one driver, apart from any order. */
const driverMessageReply = named(
  'DriverMessage',
  z.object({
    id: z.int(),
    client_id: z.string(),
    from_driver: z.boolean(),
    /** Of whoever wrote for the office. */
    sender_name: z.string().nullable(),
    is_broadcast: z.boolean(),
    text: z.string().nullable(),
    has_picture: z.boolean(),
    /** For a phone with no signal, long before it arrived. */
    written_at: instant(),
    /** When the other side first saw it. */
    read_at: instant().nullable(),
  }),
);
export type DriverMessage = z.output<typeof driverMessageReply>;

export const messagePageReply = named(
  'DriverMessagePage',
  z.object({
    /** In the order of their arrival. */
    messages: z.array(driverMessageReply),
    has_earlier: z.boolean(),
  }),
);
export type MessagePage = z.output<typeof messagePageReply>;

/** The end of the conversation, as the driver's day holds it. */
export const talkReply = named(
  'DriverTalk',
  messagePageReply.extend({ unread_ids: z.array(z.int()), support_phone: z.string().nullable() }),
);
export type Talk = z.output<typeof talkReply>;

export const conversationReply = named(
  'Conversation',
  z.object({
    driver_id: z.int(),
    name: z.string(),
    mobile: z.string().nullable(),
    time_zone: z.string().nullable(),
    /** Only an active driver can be written to. */
    is_active: z.boolean(),
    /** They are clocked in or rostered now, so a broadcast reaches them. */
    is_on_shift: z.boolean(),
    unread: z.int(),
    /** The start of the last message. */
    last_text: z.string().nullable(),
    last_from_driver: z.boolean().nullable(),
    last_written_at: instant().nullable(),
  }),
);
export type Conversation = z.output<typeof conversationReply>;

export const unreadReply = named('UnreadMessages', z.object({ driver_id: z.int(), count: z.int() }));
export type Unread = z.output<typeof unreadReply>;

export const broadcastReply = named(
  'Broadcast',
  z.object({ reached: z.array(z.object({ driver_id: z.int(), name: z.string() })) }),
);
export type Broadcast = z.output<typeof broadcastReply>;

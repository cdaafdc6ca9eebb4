import * as z from 'zod';
import { named } from '../api/shapes.ts';
import type { Format } from '../text/format.ts';
import { isGsm, withPlainPunctuation } from '../text/gsm.ts';

export const OCCASIONS = [
  'scheduled',
  'out_for_delivery',
  'nearly_there',
  'delivered',
  'failed',
  'running_late',
] as const;
export type Occasion = (typeof OCCASIONS)[number];

export const CHANNELS = ['email', 'sms'] as const;
export type Channel = (typeof CHANNELS)[number];

const PLACEHOLDERS = ['name', 'company', 'number', 'day', 'eta', 'link'] as const;
export type PlaceholderValues = Record<(typeof PLACEHOLDERS)[number], string>;

/** Once the driver has been, no time is expected any more. */
export const placeholdersFor = (occasion: Occasion): (keyof PlaceholderValues)[] =>
  PLACEHOLDERS.filter(
    (name) => (occasion !== 'delivered' && occasion !== 'failed') || (name !== 'eta' && name !== 'day'),
  );

export const messageTemplateReply = named(
  'MessageTemplate',
  z.object({
    occasion: z.enum(OCCASIONS),
    channel: z.enum(CHANNELS),
    enabled: z.boolean(),
    /** For email only. */
    subject: z.string().nullable(),
    body: z.string(),
  }),
);
export type MessageTemplate = z.output<typeof messageTemplateReply>;

const PLACEHOLDER = /\{([^{}]*)\}/g;

export const unknownPlaceholder = (text: string, occasion: Occasion): string | undefined =>
  [...text.matchAll(PLACEHOLDER)].find(
    ([, name]) => !placeholdersFor(occasion).some((known) => known === name),
  )?.[0];

/** An SMS has it in digits where its words, such as "sáb" or "août", would double the cost. */
export function dayIn(channel: Channel, format: Pick<Format, 'day' | 'dayInDigits'>, day: string): string {
  const worded = format.day(day);
  return channel === 'sms' && !isGsm(withPlainPunctuation(worded)) ? format.dayInDigits(day) : worded;
}

/** In one pass, so that braces in a customer's name stay text. */
export function fillTemplate(channel: Channel, text: string, fillings: PlaceholderValues): string {
  const filled = text.replace(PLACEHOLDER, (whole, name: keyof PlaceholderValues) =>
    PLACEHOLDERS.includes(name) ? fillings[name] : whole,
  );
  return channel === 'sms' ? withPlainPunctuation(filled) : filled;
}

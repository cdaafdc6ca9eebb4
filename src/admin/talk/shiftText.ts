import type { Conversation } from '../../../domain/field/talkReplies.ts';

export function shiftText({ is_active, is_on_shift }: Conversation): string {
  if (!is_active) return 'errors.driver_has_left';
  return is_on_shift ? 'talk.on_shift' : 'talk.off_shift';
}

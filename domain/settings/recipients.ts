import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

/** Off until someone who knows the goods says so: they may be hot, or medicine, and a second attempt may cost a fee. */
export const recipientSettings = {
  recipient_may_move: setting(field.flag(), false),
  recipient_may_rebook: setting(field.flag(), false),
  recipient_move_days: setting(field.integer(1, 30), 7),
  recipient_may_name_safe_place: setting(field.flag(), false),
  recipient_may_name_neighbour: setting(field.flag(), false),
};

import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

/** What a plan starts from, unless whoever makes it chooses otherwise. */
export const roundSettings = {
  break_minutes: setting(field.integer(0, 240), 30),
  break_after_minutes: setting(field.integer(60, 720), 270),
  max_reloads: setting(field.integer(0, 20), 2),
};

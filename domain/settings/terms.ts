import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

export const termsSettings = {
  terms_and_conditions: setting(field.note(200_000), '', 'global'),
};

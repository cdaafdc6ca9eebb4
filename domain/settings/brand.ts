import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

export const brandSettings = {
  brand_name: setting(field.optional(field.line()), null, 'global'),
  brand_colour: setting(field.colour(), '#2b55d4', 'global'),
};

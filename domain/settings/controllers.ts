import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

export const controllerSettings = {
  controllers_see_pre_orders: setting(field.flag(), true, 'global'),
  controllers_see_routes: setting(field.flag(), true, 'global'),
};

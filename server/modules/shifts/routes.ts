import type { Api } from '../../http/route.ts';
import { recordRoutes } from '../records/routes.ts';
import { shifts } from './keeper.ts';

export function shiftRoutes(api: Api): void {
  recordRoutes(api, shifts);
}

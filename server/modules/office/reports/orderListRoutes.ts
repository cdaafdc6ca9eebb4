import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { readRoutes } from '../../platform/records/routes.ts';
import type { Api } from '../../platform/routes/route.ts';
import { behindFigure } from './filter.ts';

/** The list of orders is served from here, as it can be narrowed to the orders behind a report's figure. */
export function orderListRoutes(api: Api): void {
  readRoutes(api, { ...orderSource, filters: { ...orderSource.filters, behind: behindFigure } });
}

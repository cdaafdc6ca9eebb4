import { country } from '../../../domain/entities/country.ts';
import { exception } from '../../../domain/entities/exception.ts';
import { exceptionGroup } from '../../../domain/entities/exceptionGroup.ts';
import { marketSector } from '../../../domain/entities/marketSector.ts';
import { paymentMode } from '../../../domain/entities/paymentMode.ts';
import type { Api } from '../../http/route.ts';
import type { Keeper } from '../records/keeper.ts';
import { pickRoute, recordRoutes } from '../records/routes.ts';
import { areaAdminRoutes } from './areaAdmins.ts';
import { companyRoutes } from './companyRoutes.ts';
import { counterRoutes } from './counters.ts';
import { cities, companies, customers, places, serviceAreas, services, wayPoints } from './keepers.ts';
import { logoRoutes } from './logoRoutes.ts';
import { orderResolutions } from './orderResolutions.ts';
import { placeRoutes } from './placeRoutes.ts';

export function networkRoutes(api: Api): void {
  const serve = <R>(keeper: Keeper<R>, pickedWith: string[] = []): void => {
    recordRoutes(api, keeper);
    pickRoute(api, keeper.entity, pickedWith);
  };

  serve(cities, ['location', 'time_zone', 'country', 'currency']);
  serve(serviceAreas, ['city_id', 'coordinates']);
  serve(wayPoints, ['city_id', 'location']);
  serve(companies, ['city_id', 'service_id']);
  serve(places, [
    'company_id',
    'company_name',
    'city_id',
    'address_line_1',
    'postal_code',
    'location',
    'warehouse',
  ]);
  serve(customers, [
    'first_name',
    'last_name',
    'email',
    'mobile',
    'address_line_1',
    'address_line_2',
    'postal_code',
    'location',
  ]);
  serve(orderResolutions, ['type', 'default', 'company_ids']);
  for (const entity of [country, exception, exceptionGroup, marketSector, paymentMode]) serve({ entity });
  serve(services);

  companyRoutes(api);
  placeRoutes(api);
  areaAdminRoutes(api);
  counterRoutes(api);
  api.register(logoRoutes);
}

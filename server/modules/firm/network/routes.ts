import { country } from '../../../../domain/entities/country.ts';
import { exception } from '../../../../domain/entities/exception.ts';
import { exceptionGroup } from '../../../../domain/entities/exceptionGroup.ts';
import { marketSector } from '../../../../domain/entities/marketSector.ts';
import { paymentMode } from '../../../../domain/entities/paymentMode.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { pickRoute, recordRoutes } from '../../platform/records/routes.ts';
import type { Api } from '../../platform/routes/route.ts';
import { areaAdminRoutes } from './areaAdmins.ts';
import { companyRoutes } from './companyRoutes.ts';
import { counterRoutes } from './counters.ts';
import { featureRoutes } from './featuresInUse.ts';
import { deliverySlots, openingTimes } from './hours.ts';
import { logoRoutes } from './logoRoutes.ts';
import { orderResolutions } from './orderResolutions.ts';
import { placeRoutes } from './placeRoutes.ts';
import { cities, companies, customers, places, serviceAreas, services, wayPoints } from './rules.ts';

export function networkRoutes(api: Api): void {
  const serve = <R>(rules: RecordRules<R>, pickedWith: string[] = []): void => {
    recordRoutes(api, rules);
    pickRoute(api, rules.entity, pickedWith);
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
  recordRoutes(api, openingTimes);
  recordRoutes(api, deliverySlots);

  companyRoutes(api);
  placeRoutes(api);
  areaAdminRoutes(api);
  counterRoutes(api);
  featureRoutes(api);
  api.register(logoRoutes);
}

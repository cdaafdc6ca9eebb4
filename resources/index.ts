import { lazyResource } from './common/resource/lazyResource.tsx';
import { USER_LISTS, type UserListName } from './users/kinds.ts';

export const RESOURCES = [
  lazyResource('booking_pages', async () => (await import('./bookingPages/index.tsx')).bookingPages),
  lazyResource('cities', async () => (await import('./cities/index.tsx')).cities),
  lazyResource('companies', async () => (await import('./companies/index.tsx')).companies),
  lazyResource('customers', async () => (await import('./customers/index.tsx')).customers),
  lazyResource('documents', async () => (await import('./documents/index.tsx')).documents),
  lazyResource('exception_groups', async () => (await import('./exceptions/index.ts')).exceptionGroups),
  lazyResource('exceptions', async () => (await import('./exceptions/index.ts')).exceptions),
  lazyResource('holidays', async () => (await import('./hours/index.tsx')).holidays),
  lazyResource('opening_times', async () => (await import('./hours/index.tsx')).openingTimes),
  lazyResource('delivery_slots', async () => (await import('./hours/index.tsx')).deliverySlots),
  lazyResource('market_sectors', async () => (await import('./marketSectors/index.ts')).marketSectors),
  lazyResource(
    'order_resolutions',
    async () => (await import('./orderResolutions/index.tsx')).orderResolutions,
  ),
  lazyResource('payment_modes', async () => (await import('./paymentModes/index.ts')).paymentModes),
  lazyResource('payments', async () => (await import('./payments/index.tsx')).payments),
  lazyResource('service_areas', async () => (await import('./serviceAreas/index.tsx')).serviceAreas),
  lazyResource('services', async () => (await import('./services/index.tsx')).services),
  lazyResource('orders', async () => (await import('./orders/index.tsx')).orders),
  lazyResource('places', async () => (await import('./places/index.tsx')).places),
  lazyResource('rate_cards', async () => (await import('./rateCards/index.tsx')).rateCards),
  lazyResource('standing_orders', async () => (await import('./standingOrders/index.tsx')).standingOrders),
  lazyResource('runs', async () => (await import('./runs/index.ts')).runs),
  lazyResource('shifts', async () => (await import('./shifts/index.ts')).shifts),
  lazyResource('notifications', async () => (await import('./notifications/index.ts')).notifications),
  lazyResource('tickets', async () => (await import('./tickets/index.tsx')).tickets),
  lazyResource('vehicles', async () => (await import('./vehicles/index.tsx')).vehicles),
  lazyResource('warehouses', async () => (await import('./warehouses/index.tsx')).warehouses),
  lazyResource('way_points', async () => (await import('./wayPoints/index.tsx')).wayPoints),
  ...(Object.keys(USER_LISTS) as UserListName[]).map((name) =>
    lazyResource(name, async () => (await import('./users/index.ts')).userResource(name)),
  ),
];

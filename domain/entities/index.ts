import { bookingPage } from './bookingPage.ts';
import { city } from './city.ts';
import { company } from './company.ts';
import { country } from './country.ts';
import { customer } from './customer.ts';
import { deliverySlot } from './deliverySlot.ts';
import { fleetDocument } from './document.ts';
import type { Entity } from './entity.ts';
import { exception } from './exception.ts';
import { exceptionGroup } from './exceptionGroup.ts';
import { fleetVehicle } from './fleetVehicle.ts';
import { holiday } from './holiday.ts';
import { marketSector } from './marketSector.ts';
import { notification } from './notification.ts';
import { openingTime } from './openingTime.ts';
import { order } from './order.ts';
import { orderResolution } from './orderResolution.ts';
import { payment } from './payment.ts';
import { paymentMode } from './paymentMode.ts';
import { place } from './place.ts';
import { rateCard } from './rateCard.ts';
import { run } from './run.ts';
import { service } from './service.ts';
import { serviceArea } from './serviceArea.ts';
import { shift } from './shift.ts';
import { standingOrder } from './standingOrder.ts';
import { ticket } from './ticket.ts';
import { user } from './user.ts';
import { warning } from './warning.ts';
import { wayPoint } from './wayPoint.ts';

export const ENTITIES: readonly Entity[] = [
  city,
  company,
  country,
  customer,
  exception,
  exceptionGroup,
  fleetDocument,
  fleetVehicle,
  holiday,
  openingTime,
  bookingPage,
  deliverySlot,
  marketSector,
  notification,
  order,
  orderResolution,
  payment,
  paymentMode,
  place,
  rateCard,
  run,
  service,
  serviceArea,
  shift,
  standingOrder,
  ticket,
  user,
  warning,
  wayPoint,
];

export function entityNamed(name: string | undefined): Entity {
  const entity = ENTITIES.find((each) => each.name === name);
  if (!entity) throw new Error(`No entity is named ${name}`);
  return entity;
}

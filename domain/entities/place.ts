import { DISPATCHER_POLICIES } from './company.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

/** A pickup point: a company's site, or with `warehouse` set, a warehouse. */
export const place = defineEntity({
  name: 'places',
  bodyKey: 'place',
  writable: {
    name: field.line(),
    /** None for a shared warehouse. */
    company_id: optional(field.ref('companies')),
    /** Of a shared warehouse, which is otherwise put in the nearest. Any other place is in its company's. */
    city_id: optional(field.ref('cities')),
    external_id: optional(field.code()),
    contact: optional(field.line()),
    email: optional(field.email()),
    phone: optional(field.phone()),
    mobile: optional(field.phone()),
    address_line_1: field.line(),
    address_line_2: optional(field.line()),
    postal_code: field.code(),
    way_point_id: optional(field.ref('way_points')),
    dispatcher_policy: optional(field.choice(DISPATCHER_POLICIES)),
    /** Loading here. */
    pickup_service_seconds: optional(field.visitSeconds()),
    /** At the door of its orders, where neither the order nor its customer states one. */
    delivery_service_seconds: optional(field.visitSeconds()),
    warehouse: preset(field.flag(), false),
    location: field.point(),
    /** A shared warehouse belongs to the firm, and takes the orders of every company in its city. */
    shared: preset(field.flag(), false),
    /** When, by the city's clocks, its pre-orders are planned by themselves. */
    cutoff_time: optional(field.timeOfDay()),
    /** Plans for the drivers on the rota, and gives them the routes. Otherwise the vans are alike, and get drivers later. */
    plan_for_rota: preset(field.flag(), false),
    num_of_runs: optional(field.integer(1, 500)),
    max_tour_size: optional(field.integer(1, 5000)),
    vehicle_capacity: optional(field.weight()),
    vehicle_max_distance: optional(field.metres(1, 16_000_000)),
  },
  readOnly: {
    city_id: field.ref('cities'),
    service_area_id: optional(field.ref('service_areas')),
    qr_codes: field.flag(),
    custom_settings: field.flag(),
  },
  title: ['name'],
  columns: ['name', 'company_id', 'address_line_1', 'postal_code', 'way_point_id', 'warehouse'],
  filters: ['company_id', 'city_id', 'way_point_id', 'warehouse'],
  search: ['name', 'external_id', 'address_line_1', 'postal_code', 'contact', 'phone', 'mobile'],
});

export type Place = RecordOf<typeof place>;

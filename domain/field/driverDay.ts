import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { routeStopReply } from '../dispatch/runs.ts';
import { givenUpReply } from '../dispatch/workInHand.ts';
import { day, instant, point } from '../entities/fields.ts';
import { driverVehicleReply } from '../firm/vehicles.ts';
import { driverOrderReply, orderMessageReply } from '../orders/parts.ts';
import { clientConfigReply } from '../platform/clientConfig.ts';
import { jobConstraintsReply } from './proofReplies.ts';
import { talkReply } from './talkReplies.ts';

/** An invitation that still waits for its answer. It is to one order, or to a run. */
export const openInvitationReply = named(
  'OpenInvitation',
  z.object({ id: z.int(), order_id: z.int().nullable(), run_id: z.int().nullable(), expires_at: instant() }),
);
export type OpenInvitation = z.output<typeof openInvitationReply>;

/** Work that a driver may take: an invitation, or an order on the marketplace. It names no customer. */
const offerReply = named(
  'Offer',
  z.object({
    /** The invitation's id, or on the marketplace the order's. */
    id: z.int(),
    expires_at: instant().nullable(),
    order_count: z.int(),
    pickup: z.string(),
    pickup_location: point().nullable(),
    drop_off: z.string(),
    distance: z.number(),
    pay: z.int(),
    /** For a driver who is paid by the clocked hour. `pay` then holds only what comes on top. */
    hourly_rate: z.int().nullable(),
    currency: z.string(),
    deadline_at: instant(),
  }),
);
export type Offer = z.output<typeof offerReply>;

// A day of 100 drops is fetched after every step, so its orders and stops have only what the app shows.

const carriedOrderReply = named(
  'CarriedOrder',
  driverOrderReply
    .pick({
      ...{ id: true, version: true, number: true, reference: true, status: true, address_line_1: true },
      ...{ company_id: true, place_id: true, place_name: true, via_place_id: true, time_zone: true },
      ...{ ready_at: true, deadline_at: true, currency: true, cash_due: true, price_for_driver: true },
      pickup_cash_due: true,
      ...{ items: true, jobs: true, parcels: true },
    })
    .extend({
      constraints: z.array(jobConstraintsReply),
      messages: z.array(orderMessageReply),
      support_phone: z.string().nullable(),
      /** How near its stops the driver must be, where the geofence is mandatory. */
      geofence_radius: z.int().nullable(),
      /** The hold is not the driver's own failed attempt, so it is not theirs to lift. */
      is_held_by_office: z.boolean(),
    }),
);
export type CarriedOrder = z.output<typeof carriedOrderReply>;

const dayStopReply = named(
  'DayStop',
  routeStopReply.pick({
    ...{
      id: true,
      run_id: true,
      job_id: true,
      order_id: true,
      order_status: true,
      status_at: true,
      kind: true,
    },
    ...{ contact_name: true, address_line_1: true, postal_code: true, location: true },
    ...{ window_start_at: true, window_end_at: true, eta_at: true, break_seconds: true },
  }),
);
export type DayStop = z.output<typeof dayStopReply>;

const dayTotalsReply = named(
  'DayTotals',
  z.object({
    drops: z.int(),
    currency: z.string().nullable(),
    earnings: z.int(),
    /** Collected on any day, and not yet handed in. */
    cash_in_hand: z.int(),
  }),
);
export type DayTotals = z.output<typeof dayTotalsReply>;

/** All that the driver's app shows, so that one copy of it serves with no signal. */
export const driverDayReply = named(
  'DriverDay',
  z.object({
    now: instant(),
    /** As `GET /pulse` gave it just before this was read. */
    pulse: z.string(),
    config: clientConfigReply,
    time_zone: z.string().nullable(),
    clocked_in_at: instant().nullable(),
    break_until: instant().nullable(),
    /** The firm's terms, for as long as the driver has not accepted this wording. */
    terms_to_accept: z.string().nullable(),
    has_tracker: z.boolean(),
    /** Its positions are arriving. They are kept only while the driver is working. */
    is_tracker_heard: z.boolean(),
    /** When it was last heard, if it has since gone quiet. */
    tracker_quiet_since: instant().nullable(),
    vehicle: driverVehicleReply.nullable(),
    /** A document of theirs or of that vehicle has expired, so they are given no work. */
    has_lapsed: z.boolean(),
    shifts: z.array(
      z.object({
        id: z.int(),
        starts_at: instant(),
        ends_at: instant(),
        way_point_name: z.string().nullable(),
        vehicle_plate: z.string().nullable(),
      }),
    ),
    /** The routes that are theirs, and have not been released. */
    coming_up: z.array(
      z.object({
        id: z.int(),
        day: day(),
        starts_at: instant().nullable(),
        route_alias: z.string().nullable(),
        place_name: z.string().nullable(),
        order_count: z.int(),
      }),
    ),
    offers: z.array(offerReply),
    marketplace: z.array(offerReply),
    orders: z.array(carriedOrderReply),
    stops: z.array(dayStopReply),
    /** What drivers and the office have noted of these jobs' addresses. */
    door_notes: z.array(z.object({ job_id: z.int(), text: z.string() })),
    /** Orders whose goods this driver still holds, and the driver who is coming for them. */
    hand_overs: z.array(z.object({ number: z.string(), driver_name: z.string() })),
    given_up: z.array(givenUpReply),
    /** Orders that they must not go on with, as another driver has collected, delivered or returned them. */
    stop_notices: z.array(z.object({ id: z.int(), number: z.string() })),
    fail_reasons: z.array(z.object({ id: z.int(), reason: z.string(), company_ids: z.array(z.int()) })),
    totals: dayTotalsReply,
    talk: talkReply,
  }),
);
export type DriverDay = z.output<typeof driverDayReply>;

/** A QR code, and the address in it. */
export const linkCodeReply = named('LinkCode', z.object({ url: z.string(), svg: z.string() }));
export type LinkCode = z.output<typeof linkCodeReply>;

export const signInCodeReply = named('SignInCode', linkCodeReply.extend({ short_code: z.string() }));
export type SignInCode = z.output<typeof signInCodeReply>;

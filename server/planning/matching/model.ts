// Matching works on a plane, in metres, and in seconds on any clock.

/** A place on a flat map, where a distance needs no trigonometry. */
export interface FlatPoint {
  x: number;
  y: number;
  /** Its number among the places that road times are known for. */
  place?: number;
}

export interface MatchOrder {
  id: number;
  pickup: FlatPoint;
  dropOff: FlatPoint;
  readyAt: number;
  /** When the delivery window opens. */
  opensAt: number;
  deadline: number;
  pickupSeconds: number;
  dropSeconds: number;
  /** How much its minutes count: 1 for the usual service. */
  importance: number;
  /** More than 1 for a booking, which travels as one. */
  count: number;
  weight: number;
  volume: number;
  parcels: number;
  /** The most orders that a driver may hold along with it, itself included. */
  batchLimit: number;
}

export interface MatchDriver {
  id: number;
  /** Where and when their settled work ends. An idle driver is free now, where they are. */
  point: FlatPoint;
  freeAt: number;
  /** The part of `freeAt` that is a margin for what we do not know. It ranks them lower, and delays no offer. */
  doubt: number;
  /** Orders of theirs that come after that and still wait at one pickup, so that others could join them. */
  boarding: MatchOrder[];
  /** They make no pickup after this. */
  until: number;
  capacity: number;
  volumeCapacity: number;
  parcelCapacity: number;
  travelSeconds: (from: FlatPoint, to: FlatPoint) => number;
}

export interface MatchProblem {
  now: number;
  orders: MatchOrder[];
  drivers: MatchDriver[];
  /** How long before they must set off a driver is told. Until then a match stays open to better ones. */
  notice: number;
  /** The middle of the recent pickups, where the next orders are likely to start. */
  hub: FlatPoint | null;
  /** By their places in `orders` and `drivers`. */
  mayCarry: (order: number, driver: number) => boolean;
}

/** One visit to a pickup, then its orders' drop-offs in this order. */
export type Trip = readonly MatchOrder[];

export interface Match {
  driver: MatchDriver;
  trip: Trip;
  /** When the driver must set off to be there as the goods are ready. */
  leaveAt: number;
  isDue: boolean;
}

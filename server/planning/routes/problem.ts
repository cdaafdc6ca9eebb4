// What the planner is asked. Times are whole seconds from any origin, and distances are whole metres.
// A place is an index into the travel matrices.

/** Both ends count. A window bounds the start of a stop, with its setup. */
export type Window = [opens: number, closes: number];

export interface Stop {
  place: number;
  /** Spent before service, unless the stop before was at the same place. A start or a reload counts as a stop. */
  setup?: number;
  service?: number;
  /** In rising order, without overlaps. None means any time. */
  windows?: Window[];
}

/**
 * With only a delivery, the goods are on board from the start; with only a pickup, they stay on until the end.
 * With both, one vehicle makes the pickup and then the delivery.
 */
export interface Order {
  id: number;
  pickup?: Stop;
  delivery?: Stop;
  /** One whole number for each dimension of capacity, such as grams and parcels. */
  amount?: number[];
  /** For an order with only a delivery: what is collected at the door and carried to the end. */
  takeBack?: number[];
  /** For an order with only a delivery: when its goods are at the vehicle's start. Their trip leaves no earlier. */
  availableAt?: number;
  /** The vehicle must have them all. */
  skills?: number[];
  /** A whole number from 0 up. When not everything fits, the plan keeps the greatest sum of priorities. */
  priority?: number;
  /** The only vehicle that may take it, as for goods already on board. It outranks any priority. */
  vehicle?: number;
  /** A liking: the search counts `saves` off the cost when the order goes on that vehicle. A plan's cost does not. */
  favours?: { vehicle: number; saves: number }[];
}

export interface Visit {
  order: number;
  kind: 'pickup' | 'delivery';
}

/** A vehicle's stops in order, before they are timed. */
export interface Sequence {
  vehicle: number;
  visits: Visit[];
  /** The indexes of the visits before which it goes back to its start to load. */
  reloads?: number[];
}

/** Orders that all go on one vehicle, or are all left out. They are locked together or not at all. */
export interface Group {
  orders: number[];
  /** These visits are made in this order; others may go between them. */
  sequence?: Visit[];
}

/**
 * Taken between two stops, anywhere along the way. A vehicle that is used takes its breaks in order.
 * One whose last window closes before the first trip's goods are ready is taken before leaving.
 */
export interface Break {
  id: number;
  duration: number;
  windows?: Window[];
  /**
   * Not taken by a route that, without it and the breaks after it, has ended when its last window closes.
   * Nor by one whose shift or first goods keep it from setting out until after then.
   */
  unlessDone?: boolean;
}

export interface Vehicle {
  id: number;
  /** Without a start the route begins at its first stop; without an end it finishes at its last. */
  start?: number;
  end?: number;
  /** Its key in `RoutingProblem.travel`. */
  profile: string;
  /** At 2, every trip takes half the matrix's time. */
  speedFactor?: number;
  /** A dimension that is left out has no limit. */
  capacity?: number[];
  skills?: number[];
  shift?: Window;
  breaks?: Break[];
  /** How often it may go back to its start to load; 0 unless given. What it has collected stays on board. */
  maxReloads?: number;
  /** It leaves this long after it came back, or when the next trip's goods are ready if that is later. */
  reloadService?: number;
  /** Seconds of work outside the route, which count when work is shared evenly. */
  extraWork?: number;
  maxStops?: number;
  maxDrivingTime?: number;
  maxDistance?: number;
  /** Paid if the vehicle is used at all. */
  fixedCost?: number;
  /** Of driving; 1 unless given. */
  costPerSecond?: number;
  costPerMetre?: number;
  /**
   * Stops that stay on this vehicle, in this order; others may go between them. A pair is locked whole.
   * If they break a rule by themselves they still stay, and the vehicle takes nothing more.
   * Reloads between them come from `RoutingProblem.start`.
   */
  locked?: Visit[];
  /** How many of the locked stops come before any other. To lock a whole route, set `maxStops` to its length. */
  lockedFirst?: number;
}

/** Square matrices, row by row: the trip from `a` to `b` is at `a * size + b`. */
export interface Travel {
  size: number;
  /** `UNREACHABLE` where there is no way. */
  durations: Int32Array;
  distances?: Int32Array;
  /** If given, what each trip costs, in place of the vehicle's rates. */
  costs?: Int32Array;
}

export interface RoutingProblem {
  orders: Order[];
  vehicles: Vehicle[];
  travel: Record<string, Travel>;
  groups?: Group[];
  /** A plan to better. What in it is unknown or breaks a rule is dropped and placed again. */
  start?: Sequence[];
  /** Uses every vehicle that can take some work, and evens out the times from leaving to ending, with `extraWork`. */
  balance?: boolean;
}

export const UNREACHABLE = 1_000_000_000;

/** In shared memory, so that every search thread reads the same copy. */
export const newMatrix = (size: number): Int32Array => new Int32Array(new SharedArrayBuffer(size * size * 4));

export const visitsOf = (order: Order): Visit[] =>
  (['pickup', 'delivery'] as const).filter((kind) => order[kind]).map((kind) => ({ order: order.id, kind }));

export const isSameVisit = (a: Visit, b: Visit): boolean => a.order === b.order && a.kind === b.kind;

export function travelOf(problem: RoutingProblem, vehicle: Vehicle): Travel {
  const travel = problem.travel[vehicle.profile];
  if (!travel) throw new Error(`Vehicle ${vehicle.id} has no travel times for profile ${vehicle.profile}`);
  return travel;
}

/** The same for vehicles that could swap routes with no effect. */
export function vehicleTypeKeys(problem: RoutingProblem): (vehicle: Vehicle) => string {
  const askedFor = new Set(
    problem.orders.flatMap(({ vehicle, favours = [] }) => [vehicle, ...favours.map((each) => each.vehicle)]),
  );
  return (vehicle) =>
    JSON.stringify({
      ...vehicle,
      id: askedFor.has(vehicle.id) ? vehicle.id : null,
      breaks: vehicle.breaks?.map((pause) => ({ ...pause, id: null })),
    });
}

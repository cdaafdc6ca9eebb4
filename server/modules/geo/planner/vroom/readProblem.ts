import type { Order, RoutingProblem, Stop, Vehicle, Window } from '../../../../planning/routes/problem.ts';
import { InvalidProblem } from '../../../../planning/routes/validateProblem.ts';
import type { VroomInput, VroomStop, VroomVehicle } from './input.ts';
import type { Places } from './places.ts';

function inOrder(windows: Window[] = []): Window[] {
  const merged: Window[] = [];
  for (const [opens, closes] of windows.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && opens <= last[1]) last[1] = Math.max(last[1], closes);
    else merged.push([opens, closes]);
  }
  return merged;
}

function readStop(name: string, stop: VroomStop, places: Places): Stop {
  const place = places.find(`${name}.location`, stop.location, stop.location_index);
  if (place === undefined) throw new InvalidProblem(`${name}: needs a location or a location_index`);
  return { place, setup: stop.setup, service: stop.service, windows: inOrder(stop.time_windows) };
}

function readVehicle(name: string, vehicle: VroomVehicle, places: Places, input: VroomInput): Vehicle {
  const { id, profile, capacity, skills, costs: { fixed, per_hour = 3600, per_km = 0 } = {} } = vehicle;
  const start = places.find(`${name}.start`, vehicle.start, vehicle.start_index);
  const end = places.find(`${name}.end`, vehicle.end, vehicle.end_index);
  if (start === undefined && end === undefined) throw new InvalidProblem(`${name}: needs a start or an end`);
  if (start === undefined && vehicle.max_reloads)
    throw new InvalidProblem(`${name}.max_reloads: needs a start`);
  if (input.matrices?.[profile]?.costs && (per_hour !== 3600 || per_km > 0)) {
    throw new InvalidProblem(`${name}.costs: per_hour and per_km cannot be used with a costs matrix`);
  }
  if (
    !places.areMeasured &&
    !input.matrices?.[profile]?.distances &&
    (per_km > 0 || vehicle.max_distance !== undefined)
  ) {
    throw new InvalidProblem(
      `${name}.${per_km > 0 ? 'costs.per_km' : 'max_distance'}: needs a distances matrix`,
    );
  }
  return {
    ...{ id, profile, start, end, capacity, skills },
    shift: vehicle.time_window,
    breaks: vehicle.breaks?.map((pause) => ({
      id: pause.id,
      duration: pause.service ?? 0,
      windows: inOrder(pause.time_windows),
    })),
    speedFactor: vehicle.speed_factor,
    maxReloads: vehicle.max_reloads,
    maxStops: vehicle.max_tasks,
    maxDrivingTime: vehicle.max_travel_time,
    maxDistance: vehicle.max_distance,
    fixedCost: fixed,
    costPerSecond: per_hour / 3600,
    costPerMetre: per_km / 1000,
  };
}

function refuseRepeats(what: string, list: { id: number }[]): void {
  const seen = new Set<number>();
  for (const { id } of list) {
    if (seen.has(id)) throw new InvalidProblem(`Duplicate ${what} id ${id}`);
    seen.add(id);
  }
}

function refuseMixedDimensions({ vehicles, jobs, shipments }: VroomInput): void {
  const amounts = [
    ...vehicles.map(({ capacity }, index) => ({
      name: `vehicles[${index}].capacity`,
      length: capacity?.length,
    })),
    ...jobs.map(({ delivery }, index) => ({ name: `jobs[${index}].delivery`, length: delivery?.length })),
    ...jobs.map(({ pickup }, index) => ({ name: `jobs[${index}].pickup`, length: pickup?.length })),
    ...shipments.map(({ amount }, index) => ({ name: `shipments[${index}].amount`, length: amount?.length })),
  ].filter(({ length }) => length);
  const [first] = amounts;
  const odd = amounts.find(({ length }) => length !== first?.length);
  if (odd)
    throw new InvalidProblem(
      `${odd.name}: has length ${odd.length}, but ${first?.name} has ${first?.length}`,
    );
}

/** An order's id is its place in the list of jobs and then shipments, as their own ids may clash. */
export async function readProblem(input: VroomInput, places: Places): Promise<RoutingProblem> {
  const { jobs, shipments } = input;
  refuseRepeats('vehicle', input.vehicles);
  refuseRepeats('job', jobs);
  for (const kind of ['pickup', 'delivery'] as const)
    refuseRepeats(
      kind,
      shipments.map((shipment) => shipment[kind]),
    );
  for (const { breaks = [] } of input.vehicles) refuseRepeats('break', breaks);
  refuseMixedDimensions(input);

  const vehicles = input.vehicles.map((vehicle, index) =>
    readVehicle(`vehicles[${index}]`, vehicle, places, input),
  );
  const orders: Order[] = [
    ...jobs.map((job, index) => ({
      id: index,
      delivery: readStop(`jobs[${index}]`, job, places),
      amount: job.delivery,
      takeBack: job.pickup,
      availableAt: job.available_at,
      skills: job.skills,
      priority: job.priority,
    })),
    ...shipments.map((shipment, index) => ({
      ...shipment,
      id: jobs.length + index,
      // Once for the pickup and once for the delivery.
      priority: 2 * (shipment.priority ?? 0),
      pickup: readStop(`shipments[${index}].pickup`, shipment.pickup, places),
      delivery: readStop(`shipments[${index}].delivery`, shipment.delivery, places),
    })),
  ];

  const profiles = [...new Set(vehicles.map(({ profile }) => profile))];
  const travel = await Promise.all(profiles.map(async (profile) => [profile, await places.travel(profile)]));
  return { orders, vehicles, travel: Object.fromEntries(travel) };
}

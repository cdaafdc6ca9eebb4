import { sum } from '../../../../../domain/collections/lists.ts';
import type { Plan, Route, Step } from '../../../../planning/routes/plan.ts';
import type { VroomInput, VroomStop, VroomVehicle } from './input.ts';

/** All that the reply repeats of the problem. */
export type Tasks = Omit<VroomInput, 'matrices'>;

type Label = Partial<Pick<VroomStop, 'id' | 'description' | 'location' | 'location_index'>> & {
  type: string;
};

const labelOf = (
  type: string,
  { id, description, location, location_index }: Partial<VroomStop> = {},
): Label => ({
  type,
  id,
  description,
  location,
  location_index,
});

function labelsOf({ jobs, shipments }: Tasks, order: number): Label[] {
  const shipment = shipments[order - jobs.length];
  return shipment
    ? [labelOf('pickup', shipment.pickup), labelOf('delivery', shipment.delivery)]
    : [labelOf('job', jobs[order])];
}

function stepLabel(
  tasks: Tasks,
  vehicle: VroomVehicle | undefined,
  { kind, id = 0 }: Step,
): Label | undefined {
  if (kind === 'pickup' || kind === 'delivery') return labelsOf(tasks, id).at(kind === 'pickup' ? 0 : -1);
  if (kind === 'break')
    return labelOf(
      kind,
      vehicle?.breaks?.find((pause) => pause.id === id),
    );
  const at = kind === 'reload' ? 'start' : kind;
  return labelOf(kind, { location: vehicle?.[at], location_index: vehicle?.[`${at}_index`] });
}

function totalsOf({ jobs, shipments }: Tasks, routes: Route[], withDistance: boolean): object {
  const steps = routes.flatMap((route) => route.steps);
  const served = steps.filter(({ kind }) => kind === 'delivery').map(({ id = 0 }) => id);
  const amounts = (kind: 'pickup' | 'delivery'): number[] =>
    (steps[0]?.load ?? []).map((_, d) =>
      sum(served.map((id) => (jobs[id]?.[kind] ?? shipments[id - jobs.length]?.amount)?.[d] ?? 0)),
    );
  return {
    cost: sum(routes.map(({ cost }) => cost)),
    delivery: amounts('delivery'),
    pickup: amounts('pickup'),
    setup: sum(steps.map(({ setup }) => setup)),
    service: sum(steps.map(({ service, setup }) => service - setup)),
    duration: sum(routes.map(({ driving }) => driving)),
    waiting_time: sum(steps.map(({ waiting }) => waiting)),
    priority: sum(served.map((id) => jobs[id]?.priority ?? 2 * (shipments[id - jobs.length]?.priority ?? 0))),
    distance: withDistance ? sum(routes.map(({ distance }) => distance)) : undefined,
    violations: [],
  };
}

function writeRoute(tasks: Tasks, route: Route, withDistance: boolean): object {
  const vehicle = tasks.vehicles.find(({ id }) => id === route.vehicle);
  const isMissingEnd = ({ kind, place }: Step): boolean => kind !== 'break' && place === undefined;
  const steps = route.steps
    .filter((step) => !isMissingEnd(step))
    .map((step) => ({
      ...stepLabel(tasks, vehicle, step),
      arrival: step.arrival,
      waiting_time: step.waiting,
      setup: step.setup,
      service: step.service - step.setup,
      load: step.load,
      duration: step.driving,
      distance: withDistance ? step.distance : undefined,
      violations: [],
    }));
  return {
    vehicle: route.vehicle,
    description: vehicle?.description,
    ...totalsOf(tasks, [route], withDistance),
    steps,
  };
}

export function writePlan(tasks: Tasks, plan: Plan, withDistance: boolean): object {
  const unassigned = plan.unplanned.flatMap(({ order, reason }) =>
    labelsOf(tasks, order).map((label) => ({ ...label, reason })),
  );
  return {
    code: 0,
    summary: {
      routes: plan.routes.length,
      unassigned: unassigned.length,
      ...totalsOf(tasks, plan.routes, withDistance),
    },
    unassigned,
    routes: plan.routes.map((route) => writeRoute(tasks, route, withDistance)),
  };
}

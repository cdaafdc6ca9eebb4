import type { SearchModel } from './buildModel.ts';
import type { Solution } from './Solution.ts';
import type { SearchOrder } from './Tour.ts';

/** Both count only the orders that are on no route. */
export const absences = (orders: SearchOrder[]): number =>
  orders.reduce((sum, order) => (order.first.tour ? sum : sum + order.absences * order.worth), 0);
export const bulk = (orders: SearchOrder[]): number =>
  orders.reduce((sum, order) => (order.first.tour ? sum : sum + order.bulk), 0);

export const wantsRoom = ({ leftOut }: Solution): boolean => leftOut.some((order) => order.fitsAlone);

/** Whether there is more to load than the whole fleet holds. */
export function isOverfull({ orders, tours, vehicleTypes }: SearchModel): boolean {
  return vehicleTypes[0]!.capacity.some((_, d) => {
    const goods = orders.reduce((sum, order) => sum + (order.fitsAlone ? order.fromStart[d]! : 0), 0);
    return (
      goods >
      tours.reduce((sum, tour) => sum + tour.vehicleType.capacity[d]! * (tour.vehicleType.maxReloads + 1), 0)
    );
  });
}

import type { Model } from './buildModel.ts';
import type { Solution } from './Solution.ts';
import type { Job } from './Tour.ts';

/** Both count only the jobs that are on no route. */
export const absences = (jobs: Job[]): number =>
  jobs.reduce((sum, job) => (job.first.tour ? sum : sum + job.absences * job.worth), 0);
export const bulk = (jobs: Job[]): number =>
  jobs.reduce((sum, job) => (job.first.tour ? sum : sum + job.bulk), 0);

export const wantsRoom = ({ leftOut }: Solution): boolean => leftOut.some((job) => job.fitsAlone);

/** Whether there is more to load than the whole fleet holds. */
export function isOverfull({ jobs, tours, kinds }: Model): boolean {
  return kinds[0]!.capacity.some((_, d) => {
    const goods = jobs.reduce((sum, job) => sum + (job.fitsAlone ? job.fromStart[d]! : 0), 0);
    return goods > tours.reduce((sum, tour) => sum + tour.kind.capacity[d]!, 0);
  });
}

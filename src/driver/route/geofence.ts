import { metresBetween } from '../../../domain/geo/points.ts';
import type { Texts } from '../../ui/texts.ts';
import { whereAmI } from '../device/useLocation.ts';
import { Refusal } from '../state/api.ts';
import { phone } from '../state/phone.ts';
import type { Visit } from './visits.ts';

/** The server takes each step as a fact, so a mandatory geofence is kept here. With no signal the office hears of a breach afterwards. */
export function keepGeofence({ orderStops, stop }: Visit, translate: Texts['translate']): void {
  const hasSiteCode = orderStops.some(({ order, job }) =>
    order.constraints.some(
      ({ job_id, proofs }) => job_id === job.id && proofs.some(({ kind }) => kind === 'site_code'),
    ),
  );
  const radius = Math.min(...orderStops.flatMap(({ order }) => order.geofence_radius ?? []));
  if (radius === Infinity || !stop.location || hasSiteCode || !phone().isOnline) return;
  const here = whereAmI();
  if (!here) throw new Refusal(409, 'geofence_no_position', translate('driver.no_position'));
  const metres = Math.round(metresBetween(here, stop.location));
  if (metres > radius)
    throw new Refusal(409, 'outside_geofence', translate('driver.too_far', { metres, radius }));
}

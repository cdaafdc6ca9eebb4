import { useTranslate } from 'react-admin';
import type { RouteName } from '../../domain/dispatch/drafts.ts';

/** By its driver and its own name, or with neither by its number. */
export function useRouteName(): (route: Partial<RouteName>) => string {
  const translate = useTranslate();
  return ({ number, driver_name, route_alias }) =>
    [driver_name, route_alias].filter(Boolean).join(' · ') ||
    (number ? translate('planning.route', { number }) : translate('planning.new_route'));
}

import { useLocation } from 'react-router';

/** This page's address, for a create page to come back to. */
export function useWayBack(): string {
  const { pathname, search } = useLocation();
  return pathname + search;
}

import { useEffect, useRef } from 'react';
import { useLocation } from 'react-router';

/**
 * A page keeps the content security policy that it came with. Once the settings name other hosts, the console loads
 * afresh at the next change of page, when there is no half-typed form to lose.
 */
export function useCurrentPolicy(isOutdated: boolean): void {
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  useEffect(() => {
    if (isOutdated && shown.current !== pathname) location.reload();
    shown.current = pathname;
  }, [isOutdated, pathname]);
}

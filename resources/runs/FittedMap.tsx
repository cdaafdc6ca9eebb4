import type { ReactNode } from 'react';
import type { Point } from '../../domain/geo/points.ts';
import { BaseMap } from '../../src/ui/map/BaseMap.tsx';
import { FitOnce } from '../../src/ui/map/FitOnce.tsx';

/** Opens with all of `points` in view, and then stays where the user puts it. */
export function FittedMap({ points, children }: { points: Point[]; children: ReactNode }): ReactNode {
  return (
    points[0] && (
      <BaseMap center={points[0]}>
        <FitOnce points={points} padding={24} />
        {children}
      </BaseMap>
    )
  );
}

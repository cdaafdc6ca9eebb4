import L from 'leaflet';
import { type PointerEvent, type ReactElement, useState } from 'react';
import type { Point } from '../../../domain/geo/points.ts';

/** Lies over the map while it is on, and gives the outline that is drawn on it. */
export function Lasso({
  map,
  onDrawn,
}: {
  map: L.Map;
  onDrawn: (outline: Point[], adds: boolean) => void;
}): ReactElement {
  const [points, setPoints] = useState<L.Point[]>([]);
  const pointOf = (event: PointerEvent): L.Point => map.mouseEventToContainerPoint(event.nativeEvent);
  function begin(event: PointerEvent<SVGElement>): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    setPoints([pointOf(event)]);
  }
  function finish({ shiftKey }: PointerEvent): void {
    const outline = L.LineUtil.simplify(points, 2).map((point) => map.containerPointToLatLng(point));
    setPoints([]);
    if (outline.length > 2) onDrawn(outline, shiftKey);
  }
  return (
    <svg
      aria-hidden="true"
      className="lasso"
      onPointerDown={begin}
      onPointerMove={(event) => points.length > 0 && setPoints([...points, pointOf(event)])}
      onPointerUp={finish}
    >
      <polygon points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
    </svg>
  );
}

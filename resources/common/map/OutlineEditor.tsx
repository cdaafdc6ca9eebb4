import type { Polygon as LeafletPolygon } from 'leaflet';
import { divIcon, type LeafletEvent } from 'leaflet';
import { type ReactElement, useEffect, useRef } from 'react';
import { Marker, Polygon, useMapEvents } from 'react-leaflet';
import type { Point } from '../../../domain/geo/points.ts';
import { rounded } from '../../../src/ui/map/rounded.ts';

export interface OutlineProps {
  value: Point[];
  onChange: (corners: Point[]) => void;
}

const CORNER = divIcon({ className: 'map-corner', iconSize: [14, 14] });
const MIDDLE = divIcon({ className: 'map-corner middle', iconSize: [10, 10] });
/** An outline pasted from a boundary file has too many corners to handle one by one. */
const MOST_HANDLES = 500;

/** Leaflet hands the map any click that a marker does not listen for, which would add a corner. */
const KEEP_CLICKS = { click: () => undefined };

/** A click on the map adds a corner. A corner is dragged to move it and clicked twice to remove it; an edge's middle pulls out a new one. */
export function OutlineEditor({ value, onChange }: OutlineProps): ReactElement {
  const shape = useRef<LeafletPolygon>(null);
  const map = useMapEvents({ click: ({ latlng }) => onChange([...value, rounded(latlng)]) });
  useEffect(() => void map.doubleClickZoom.disable(), [map]);

  /** The outline follows a drag without React, which would put the handle back. */
  const dragging = (
    index: number,
    replaced: number,
  ): Record<'drag' | 'dragend', (event: LeafletEvent) => void> => {
    const moved = ({ target }: LeafletEvent): Point[] =>
      value.toSpliced(index, replaced, rounded(target.getLatLng()));
    return {
      drag: (event) => void shape.current?.setLatLngs(moved(event)),
      dragend: (event) => onChange(moved(event)),
    };
  };

  const handles = (value.length > MOST_HANDLES ? [] : value).flatMap((corner, index) => {
    const next = value[(index + 1) % value.length] ?? corner;
    const middle = { lat: (corner.lat + next.lat) / 2, lng: (corner.lng + next.lng) / 2 };
    const remove = (): void => onChange(value.toSpliced(index, 1));
    return [
      {
        key: `corner${index}`,
        position: corner,
        icon: CORNER,
        eventHandlers: { ...dragging(index, 1), dblclick: remove, contextmenu: remove },
      },
      ...(value.length < 3
        ? []
        : [{ key: `middle${index}`, position: middle, icon: MIDDLE, eventHandlers: dragging(index + 1, 0) }]),
    ];
  });
  return (
    <>
      <Polygon ref={shape} positions={value} className="map-area" interactive={false} />
      {handles.map(({ key, eventHandlers, ...handle }) => (
        <Marker
          key={key}
          {...handle}
          eventHandlers={{ ...eventHandlers, ...KEEP_CLICKS }}
          draggable
          keyboard={false}
          zIndexOffset={1000}
        />
      ))}
    </>
  );
}

import type L from 'leaflet';
import { type ReactElement, useEffect } from 'react';
import { Marker, useMapEvents } from 'react-leaflet';
import type { Point } from '../../../domain/geo/points.ts';
import { useUi } from '../UiContext.ts';
import { BaseMap } from './BaseMap.tsx';
import { dropOffPin } from './pins.ts';
import { rounded } from './rounded.ts';

interface Props {
  value: Point | null;
  /** Where to look while there is no pin. */
  near: Point | undefined;
  onChange: (point: Point) => void;
}

const ICON = dropOffPin();
const WORLD = { center: { lat: 30, lng: 0 }, zoom: 2 };

function Pin({ value, near, onChange }: Props): ReactElement | null {
  const { translate } = useUi();
  const map = useMapEvents({ click: ({ latlng }) => onChange(rounded(latlng)) });
  const { lat, lng } = value ?? near ?? {};
  useEffect(() => {
    if (lat === undefined || lng === undefined) return;
    if (!map.getBounds().contains([lat, lng]) || map.getZoom() === WORLD.zoom) map.setView([lat, lng], 14);
  }, [map, lat, lng]);

  if (!value) return null;
  const dragend = ({ target }: L.DragEndEvent): void => onChange(rounded(target.getLatLng()));
  return (
    <Marker
      position={value}
      icon={ICON}
      title={translate('fields.location')}
      draggable
      eventHandlers={{ dragend }}
    />
  );
}

/** A map on which a click, or a drag, sets one point. */
export default function PinPicker(props: Props): ReactElement {
  const center = props.value ?? props.near;
  return (
    <BaseMap {...(center ? { center } : WORLD)}>
      <Pin {...props} />
    </BaseMap>
  );
}

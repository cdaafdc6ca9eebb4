import type { ReactElement, ReactNode } from 'react';
import { AttributionControl, MapContainer, TileLayer, ZoomControl } from 'react-leaflet';
import type { Point } from '../../../domain/geo/points.ts';
import { useUi } from '../UiContext.ts';
import { ShapesLayer } from './ShapesLayer.tsx';
import './map.css';

const OSM_CREDIT = '© OpenStreetMap contributors';

/** Leaflet takes attribution as HTML, and this is an admin's text. */
function creditHtml(text: string): string {
  const escaped = Object.assign(document.createElement('span'), { textContent: text }).innerHTML;
  return escaped.replace(OSM_CREDIT, `<a href="https://www.openstreetmap.org/copyright">${OSM_CREDIT}</a>`);
}

interface Props {
  /** Where it opens. After that the user, or a child, moves it. */
  center: Point;
  zoom?: number;
  children?: ReactNode;
}

/** The map that every screen starts from. It fills its parent, and each layer on it is a component. */
export function BaseMap({ center, zoom = 14, children }: Props): ReactElement {
  const { config, language, translate } = useUi();
  const { kind, url, attribution } = config.map;
  const background = { url, attribution: creditHtml(attribution) };
  return (
    <MapContainer
      className="map"
      center={center}
      zoom={zoom}
      maxZoom={19}
      attributionControl={false}
      zoomControl={false}
    >
      <ZoomControl key={language} zoomInTitle={translate('zoom.in')} zoomOutTitle={translate('zoom.out')} />
      <AttributionControl prefix={false} />
      {kind === 'shapes' ? (
        <ShapesLayer {...background} />
      ) : (
        <TileLayer {...background} maxZoom={19} referrerPolicy="strict-origin" />
      )}
      {children}
    </MapContainer>
  );
}

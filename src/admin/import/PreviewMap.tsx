import { useTheme } from '@mui/material';
import L from 'leaflet';
import { type ReactElement, useEffect } from 'react';
import { Marker, useMap } from 'react-leaflet';
import type { ImportPreview } from '../../../domain/booking/import.ts';
import { BaseMap } from '../../ui/map/BaseMap.tsx';
import { sitePin } from '../../ui/map/pins.ts';

const SITE = sitePin();

/** Leaflet can lose hold of a frame that it has asked for, and would then draw it on a canvas that has gone. */
const Canvas = L.Canvas.extend({
  _redraw(this: { _ctx?: unknown }): void {
    if (this._ctx) Reflect.get(L.Canvas.prototype, '_redraw').call(this);
  },
}) as typeof L.Canvas;

/** On one canvas, as there may be tens of thousands. */
function Drops({ preview: { rows, origin } }: { preview: ImportPreview }): null {
  const map = useMap();
  const fillColor = useTheme().palette.primary.main;
  useEffect(() => {
    const look = { renderer: new Canvas(), radius: 5, weight: 1, color: '#fff', fillColor, fillOpacity: 1 };
    const dots = rows.flatMap(({ row, location }) =>
      location ? L.circleMarker(location, look).bindTooltip(String(row)) : [],
    );
    const layer = L.featureGroup(dots).addTo(map);
    map.fitBounds(layer.getBounds().extend(origin), { padding: [24, 24], maxZoom: 15, animate: false });
    return () => {
      layer.remove();
      look.renderer.remove();
    };
  }, [map, rows, origin, fillColor]);
  return null;
}

export default function PreviewMap({ preview }: { preview: ImportPreview }): ReactElement {
  return (
    <BaseMap center={preview.origin}>
      <Marker position={preview.origin} icon={SITE} interactive={false} keyboard={false} />
      <Drops preview={preview} />
    </BaseMap>
  );
}

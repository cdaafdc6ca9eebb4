import type { Feature } from 'geojson';
import L from 'leaflet';
import { useEffect } from 'react';
import { useMap } from 'react-leaflet';

const FILLS: Record<string, string> = { landuse: '#e7e7e2', park: '#d3e6cc', water: '#bcd7ea' };

function styleOf(feature?: Feature): L.PathOptions {
  const fillColor = FILLS[feature?.properties?.layer];
  if (fillColor) return { stroke: false, fillColor, fillOpacity: 1 };
  return { color: feature?.properties?.layer === 'road' ? '#ffffff' : '#bcd7ea', weight: 2 };
}

/** A background drawn from GeoJSON, for a map with no tile server. */
export function ShapesLayer({ url, attribution }: { url: string; attribution: string }): null {
  const map = useMap();
  useEffect(() => {
    const options = {
      attribution,
      style: styleOf,
      interactive: false,
      renderer: L.canvas({ pane: 'tilePane' }),
    };
    const layer = L.geoJSON(undefined, {
      ...options,
      filter: ({ geometry }) => geometry.type !== 'Point',
    }).addTo(map);
    fetch(url).then(async (response) => layer.addData(await response.json()));
    return () => void layer.remove();
  }, [map, url, attribution]);
  return null;
}

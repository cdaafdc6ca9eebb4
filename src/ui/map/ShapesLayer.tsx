import L from 'leaflet';
import { useEffect } from 'react';
import { useMap } from 'react-leaflet';
import { paintShapes } from './paintShapes.ts';
import { BASE_ZOOM, projectShapes } from './shapes.ts';

type Town = ReturnType<typeof projectShapes>;

const TILE = 256;
/** A name reaches this far from its place, and each tile that it touches draws its part. */
const OVERHANG = 90;
const RETRY_MILLISECONDS = 5000;

/** Each tile is drawn once, so panning costs nothing however many shapes there are. */
class ShapeTiles extends L.GridLayer {
  town?: Town;

  protected override createTile({ x, y, z }: L.Coords): HTMLElement {
    const side = Math.round(TILE * devicePixelRatio);
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const pen = canvas.getContext('2d');
    if (!pen || !this.town) return canvas;

    const scale = 2 ** (z - BASE_ZOOM);
    const corner = L.point(x, y)
      .multiplyBy(TILE / scale)
      .subtract(this.town.origin);
    const offset = (pixels: number): L.Point => corner.add([pixels / scale, pixels / scale]);
    const view = L.bounds(offset(-OVERHANG), offset(TILE + OVERHANG));
    pen.scale((scale * side) / TILE, (scale * side) / TILE);
    pen.translate(-corner.x, -corner.y);
    paintShapes(
      pen,
      this.town.shapes.filter(({ bounds }) => view.intersects(bounds)),
      scale,
    );
    return canvas;
  }
}

const towns = new Map<string, Promise<Town>>();

/** A page outlasts a restart of the server, so its background must not be lost to one. */
async function fetchTown(url: string): Promise<Town> {
  for (;;) {
    try {
      return projectShapes(await (await fetch(url)).json());
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

/** Fetched once for all the maps of a page. */
function loadTown(url: string): Promise<Town> {
  const town = towns.get(url) ?? fetchTown(url);
  towns.set(url, town);
  return town;
}

/** A background drawn from GeoJSON, for a map with no tile server. */
export function ShapesLayer({ url, attribution }: { url: string; attribution: string }): null {
  const map = useMap();
  useEffect(() => {
    const layer = new ShapeTiles({ attribution }).addTo(map);
    loadTown(url).then((town) => Object.assign(layer, { town }).redraw());
    return () => void layer.remove();
  }, [map, url, attribution]);
  return null;
}

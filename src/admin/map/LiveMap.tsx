import FitIcon from '@mui/icons-material/CenterFocusWeak';
import LassoIcon from '@mui/icons-material/HighlightAlt';
import AreasIcon from '@mui/icons-material/PentagonOutlined';
import TrailsIcon from '@mui/icons-material/Timeline';
import L from 'leaflet';
import {
  memo,
  type ReactElement,
  type ReactNode,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useStore, useTranslate } from 'react-admin';
import { CircleMarker, Polygon, Tooltip, useMap } from 'react-leaflet';
import { useCities } from '../../../dataProviders/cities.ts';
import { positions, useTrails } from '../../../dataProviders/liveDrivers.ts';
import type { BoardBackdrop } from '../../../domain/dispatch/board.ts';
import { outlineContains } from '../../../domain/geo/outlines.ts';
import type { Point } from '../../../domain/geo/points.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { BaseMap } from '../../ui/map/BaseMap.tsx';
import { Lasso } from '../../ui/map/Lasso.tsx';
import { PinsLayer } from './PinsLayer.tsx';
import { type Selecting, selectOrders } from './selection.ts';
import type { Cast, Scene } from './useScene.ts';
import './live.css';

/** Hands the map up, and keeps it the size of its pane. */
function Mounted({ onMap }: { onMap: (map: L.Map) => void }): null {
  const map = useMap();
  useEffect(() => {
    const watcher = new ResizeObserver(() => map.invalidateSize());
    watcher.observe(map.getContainer());
    onMap(map);
    return () => watcher.disconnect();
  }, [map, onMap]);
  return null;
}

const Areas = memo(function Areas({ backdrop }: { backdrop: BoardBackdrop }): ReactElement {
  return (
    <>
      {backdrop.service_areas.map(({ id, coordinates }) => (
        <Polygon key={id} positions={coordinates} className="live-area" interactive={false} />
      ))}
      {backdrop.way_points.map(({ id, name, location }) => (
        <CircleMarker key={id} center={location} radius={5} className="live-way-point">
          <Tooltip direction="top">{name}</Tooltip>
        </CircleMarker>
      ))}
    </>
  );
});

function Tool(props: {
  label: string;
  isOn?: boolean;
  onClick: () => void;
  children: ReactNode;
}): ReactElement {
  const label = useTranslate()(props.label);
  return (
    <button type="button" title={label} aria-label={label} aria-pressed={props.isOn} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

function fit(map: L.Map, { orders, drivers }: Cast, margin = 0.05): void {
  const points = [
    ...orders.flatMap(({ order }) => order.location ?? []),
    ...drivers.flatMap(({ id }) => positions.get(id)?.location ?? []),
  ];
  if (points.length > 0) map.fitBounds(L.latLngBounds(points).pad(margin), { maxZoom: 15, animate: false });
}

type Props = Selecting & { scene: Scene };

function DrawnMap({ scene, selection, select }: Props): ReactElement {
  // Deferred, so that the lists can be used while the map is still being set up.
  const cities = useDeferredValue(useCities(), null);
  const [city] = cities ?? [];
  const [map, setMap] = useState<L.Map>();
  const [isLassoOn, setLassoOn] = useState(false);
  const [withAreas, setWithAreas] = useStore('map.areas', true);
  const [withTrails, setWithTrails] = useStore('map.trails', false);

  const lead = scene.orderById.get(selection.leadId ?? 0)?.order;
  const driverId = selection.driverId ?? lead?.user_id ?? undefined;
  const picture = useMemo(
    () => ({ scene, selection, driverId, withTrails }),
    [scene, selection, driverId, withTrails],
  );
  useTrails(withTrails ? 'all' : driverId);

  // Once: if the city's centre shows too few of its orders, the map fits all but the outermost.
  const hasOpened = useRef(false);
  useEffect(() => {
    if (!map || !scene.isLoaded || hasOpened.current) return;
    hasOpened.current = true;
    const orders = scene.shown.orders.filter(({ order }) => order.city_id === city?.id);
    const view = map.getBounds();
    const hidden = orders.filter(({ order }) => order.location && !view.contains(order.location));
    if (hidden.length > orders.length / 3) fit(map, { orders, drivers: [] }, -0.15);
  }, [map, scene, city]);

  const { lat, lng } = lead?.location ?? {};
  useEffect(() => {
    const point =
      lat !== undefined && lng !== undefined
        ? { lat, lng }
        : positions.get(selection.driverId ?? 0)?.location;
    if (point) map?.panInside(point, { padding: [50, 50] });
  }, [map, lat, lng, selection.driverId]);

  function selectWithin(outline: Point[], adds: boolean): void {
    const caught = scene.shown.orders.filter(
      ({ order }) => order.location && outlineContains(outline, order.location),
    );
    select(selectOrders([...caught.map(({ id }) => id), ...(adds ? selection.orderIds : [])]));
    setLassoOn(false);
  }

  return (
    <div className="live-pane live-map">
      {cities && (
        <BaseMap center={city?.location ?? { lat: 30, lng: 0 }} zoom={city ? 14 : 2}>
          <Mounted onMap={setMap} />
          {withAreas && <Areas backdrop={scene.backdrop} />}
          <PinsLayer picture={picture} select={select} />
        </BaseMap>
      )}
      {map && isLassoOn && <Lasso map={map} onDrawn={selectWithin} />}
      <div className="map-tools">
        <Tool label="map.lasso" isOn={isLassoOn} onClick={() => setLassoOn(!isLassoOn)}>
          <LassoIcon fontSize="small" />
        </Tool>
        <Tool label="map.areas" isOn={withAreas} onClick={() => setWithAreas(!withAreas)}>
          <AreasIcon fontSize="small" />
        </Tool>
        <Tool label="map.trails" isOn={withTrails} onClick={() => setWithTrails(!withTrails)}>
          <TrailsIcon fontSize="small" />
        </Tool>
        <Tool label="map.fit" onClick={() => map && fit(map, scene.shown)}>
          <FitIcon fontSize="small" />
        </Tool>
      </div>
    </div>
  );
}

/** A locked-down browser may give no canvas. The lists beside the map work without one. */
const canDraw = (): boolean => Boolean(document.createElement('canvas').getContext('2d'));

/** The orders and drivers that the filters show, as they change. */
export function LiveMap(props: Props): ReactElement {
  const translate = useTranslate();
  const [isDrawable] = useState(canDraw);
  if (isDrawable) return <DrawnMap {...props} />;
  return (
    <div className="live-pane live-map">
      <EmptyState text={translate('map.incompatible')} />
    </div>
  );
}

import L from 'leaflet';
import { positions } from '../../../dataProviders/liveDrivers.ts';
import type { Point } from '../../../domain/geo/points.ts';
import { statusIconPath } from '../../ui/statusLook.ts';
import type { Spot } from './clusters.ts';
import { driverPins, orderPins, type Pin } from './pinsOf.ts';
import type { Selection } from './selection.ts';
import { type Look, Sprites } from './sprites.ts';
import type { Scene } from './useScene.ts';

export interface Picture {
  scene: Scene;
  selection: Selection;
  /** The selected driver, or the selected order's. */
  driverId: number | undefined;
  withTrails: boolean;
}

/** A fleet reports many times a second, and the eye needs far fewer. */
const MOVES_MILLISECONDS = 400;
const MOST_LEGS = 100;
const OVERHANG = 30;
const PICKUP: Look = { colour: '--muted', size: 16, isSquare: true, path: statusIconPath('pickup_arrived') };

/** Every order and driver on one canvas over the map, since thousands of elements would choke the page. */
export class PinCanvas {
  private readonly canvas = L.DomUtil.create('canvas', 'pin-canvas leaflet-zoom-hide');
  private readonly pen = this.canvas.getContext('2d') as CanvasRenderingContext2D;
  private readonly sprites = new Sprites();
  private readonly themeWatcher = new MutationObserver(() => {
    this.sprites.forget();
    this.schedule();
  });
  private readonly stopHearing = positions.onMove(() => {
    this.movesTimer ??= setTimeout(this.schedule, MOVES_MILLISECONDS);
  });
  private picture?: Picture;
  /** Kept between frames, as orders move far less often than drivers. */
  private orders?: Pin[];
  private pins: Pin[] = [];
  private frame?: number;
  private movesTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly map: L.Map) {
    map.getPane('markerPane')?.append(this.canvas);
    map.on('move resize', this.schedule).on('zoomend viewreset', this.regroup);
    this.themeWatcher.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  }

  show(picture: Picture): void {
    this.picture = picture;
    this.regroup();
  }

  remove(): void {
    this.map.off('move resize', this.schedule).off('zoomend viewreset', this.regroup);
    this.themeWatcher.disconnect();
    this.stopHearing();
    clearTimeout(this.movesTimer);
    cancelAnimationFrame(this.frame ?? 0);
    this.canvas.remove();
  }

  /** The topmost pin there. One that is hit comes before one that is only within `slack` pixels. */
  pinAt(point: Point, slack = 3): Pin | undefined {
    const { x, y } = this.project(point);
    const within = (margin: number): Pin | undefined =>
      this.pins.findLast((pin) => Math.hypot(pin.x - x, pin.y - y) <= pin.look.size / 2 + margin);
    return within(3) ?? within(slack);
  }

  private readonly project = (point: Point): Spot => this.map.project(point);

  private readonly regroup = (): void => {
    this.orders = undefined;
    this.schedule();
  };

  private readonly schedule = (): void => {
    this.frame ??= requestAnimationFrame(() => {
      clearTimeout(this.movesTimer);
      this.frame = this.movesTimer = undefined;
      if (this.picture) this.paint(this.picture);
    });
  };

  /** Lays a clean canvas over the view, with a pen that draws in the world's pixels. */
  private clear(): void {
    const { canvas, map, pen } = this;
    const size = map.getSize();
    const { x: width, y: height } = size.multiplyBy(devicePixelRatio).round();
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
    }
    L.DomUtil.setPosition(canvas, map.containerPointToLayerPoint([0, 0]));
    const corner = map.getPixelBounds().getTopLeft();
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(-corner.x, -corner.y);
  }

  private line(
    points: readonly (Point | null | undefined)[],
    colour: string,
    width: number,
    dashes: number[] = [],
  ): void {
    const { pen } = this;
    pen.beginPath();
    for (const point of points) {
      const spot = point && this.project(point);
      if (spot) pen.lineTo(spot.x, spot.y);
    }
    pen.setLineDash(dashes);
    Object.assign(pen, {
      strokeStyle: this.sprites.colour(colour),
      lineWidth: width,
      lineJoin: 'round',
    }).stroke();
  }

  private paintTrails({ scene, driverId, withTrails }: Picture): void {
    this.pen.globalAlpha = 0.45;
    if (withTrails) for (const { id } of scene.shown.drivers) this.line(positions.trailOf(id), '--muted', 1);
    if (driverId) this.line(positions.trailOf(driverId), '--ink', 3);
    this.pen.globalAlpha = 1;
  }

  /** The way ahead of the chosen driver, and from each selected order's pickup to its drop-off. */
  private paintPlans({ scene, selection, driverId = 0 }: Picture): void {
    const stops = scene.routes.get(driverId) ?? [];
    const ahead = stops.map(({ order_id, kind }) => {
      const order = scene.orderById.get(order_id)?.order;
      return kind === 'delivery' ? order?.location : order?.pickup_location;
    });
    this.line([positions.get(driverId)?.location, ...ahead], '--accent', 2.5);
    const pickups = ahead.filter((_point, place) => stops[place]?.kind !== 'delivery');
    for (const id of [...selection.orderIds].slice(0, MOST_LEGS)) {
      const order = scene.orderById.get(id)?.order;
      this.line([order?.pickup_location, order?.location], '--ink', 1.5, [3, 4]);
      pickups.push(order?.pickup_location);
    }
    for (const { x, y } of pickups.flatMap((point) => (point ? this.project(point) : [])))
      this.sprites.stamp(this.pen, PICKUP, x, y);
  }

  private paint(picture: Picture): void {
    const { scene, selection, driverId } = picture;
    this.clear();
    this.paintTrails(picture);
    this.paintPlans(picture);
    this.orders ??= orderPins(scene.shown.orders, selection, this.project);
    const view = this.map.getPixelBounds();
    const reach = L.bounds(
      view.getTopLeft().subtract([OVERHANG, OVERHANG]),
      view.getBottomRight().add([OVERHANG, OVERHANG]),
    );
    this.pins = [...this.orders, ...driverPins(scene.shown.drivers, driverId, this.project)]
      .filter(({ x, y }) => reach.contains([x, y]))
      .sort((a, b) => Number(a.look.isSelected ?? false) - Number(b.look.isSelected ?? false));
    for (const { look, x, y } of this.pins) this.sprites.stamp(this.pen, look, x, y);
  }
}

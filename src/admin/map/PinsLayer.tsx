import L from 'leaflet';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useMap, useMapEvents } from 'react-leaflet';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import { DriverLines, OrderLines } from '../drawer/lines.tsx';
import { type Picture, PinCanvas } from './PinCanvas.ts';
import type { Pin } from './pinsOf.ts';
import { clickOrder, NOTHING, type Selecting, selectDriver, selectOrders } from './selection.ts';

const THUMB_PIXELS = 16;
const TIP = { width: 270, height: 80 };

function Tip({ pin, now }: { pin: Pin; now: string }): ReactNode {
  const map = useMap();
  const translate = useTranslate();
  const [first, second] = pin.members;
  if (!first) return null;
  const at = L.point(pin.x, pin.y).subtract(map.getPixelBounds().getTopLeft());
  const left = Math.max(4, Math.min(at.x - TIP.width / 2, map.getSize().x - TIP.width - 4));
  const side = at.y > TIP.height + 20 ? { bottom: map.getSize().y - at.y + 18 } : { top: at.y + 18 };
  const { item } = first;
  const one = 'order' in item ? <OrderLines item={item} now={now} /> : <DriverLines item={item} />;
  const many = translate('order' in item ? 'assign.order_count' : 'map.driver_count', {
    smart_count: pin.members.length,
  });
  return (
    <div role="tooltip" className="pin-tip" style={{ left, width: TIP.width, ...side }}>
      {second ? many : one}
    </div>
  );
}

/** The pins, with what pointing at one and clicking it do. */
export function PinsLayer({ picture, select }: { picture: Picture; select: Selecting['select'] }): ReactNode {
  const map = useMap();
  const [canvas, setCanvas] = useState<PinCanvas>();
  const slack = useIsPhone() ? THUMB_PIXELS : undefined;
  const [hovered, hover] = useState<Pin>();
  useEffect(() => {
    const made = new PinCanvas(map);
    setCanvas(made);
    return () => made.remove();
  }, [map]);
  useEffect(() => canvas?.show(picture), [canvas, picture]);

  /** Zooms in on a cluster. One that no zoom would part is selected whole. */
  function open({ members }: Pin): void {
    const bounds = L.latLngBounds(members.map(({ point }) => point));
    const orderIds = members.flatMap(({ item }) => ('order' in item ? item.id : []));
    if (map.getZoom() < map.getMaxZoom() - 1)
      map.setView(bounds.getCenter(), Math.min(map.getZoom() + 2, map.getMaxZoom()));
    else select(orderIds.length > 0 ? selectOrders(orderIds) : selectDriver(members[0]?.item.id ?? 0));
  }

  useMapEvents({
    mousemove: ({ latlng }) => {
      const pin = canvas?.pinAt(latlng);
      map.getContainer().style.cursor = pin ? 'pointer' : '';
      hover(pin);
    },
    mouseout: () => hover(undefined),
    movestart: () => hover(undefined),
    click: ({ latlng, originalEvent }) => {
      const pin = canvas?.pinAt(latlng, slack);
      const item = pin?.members[0]?.item;
      if (!pin || !item) select(NOTHING);
      else if (pin.members.length > 1) open(pin);
      else
        select((before) =>
          'order' in item ? clickOrder(before, item.id, originalEvent) : selectDriver(item.id),
        );
    },
  });
  return hovered && <Tip pin={hovered} now={picture.scene.now} />;
}

import L from 'leaflet';
import type { OrderStatus } from '../../../domain/orders/lifecycle.ts';
import { initialsOf } from '../initialsOf.ts';
import { statusColour, statusIconPath } from '../statusLook.ts';

interface PinLook {
  colour: string;
  /** A stroke on a 24-unit square, or else a few letters. */
  path?: string;
  text?: string;
  /** Places are square, and things that move or end are round. */
  square?: boolean;
  size?: number;
  /** Slides to each new position instead of jumping. */
  glides?: boolean;
}

export function pin({ colour, path, text = '', square, glides, size = 26 }: PinLook): L.DivIcon {
  const face = Object.assign(document.createElement('span'), { textContent: text });
  if (path) {
    const stroke =
      'fill="none" stroke="currentColor" stroke-width="2.6" stroke-linecap="round" stroke-linejoin="round"';
    face.innerHTML = `<svg width="14" height="14" viewBox="0 0 24 24"><path d="${path}" ${stroke}/></svg>`;
  }
  const icon = L.divIcon({
    html: face.outerHTML,
    className: ['map-pin', square && 'square', glides && 'glides'].filter(Boolean).join(' '),
    iconSize: [size, size],
  });
  // The content security policy refuses a style that is written into HTML.
  icon.createIcon = (old) => {
    const element = L.DivIcon.prototype.createIcon.call(icon, old);
    (element.firstElementChild as HTMLElement).style.background = colour;
    return element;
  };
  return icon;
}

export const orderPin = (status: OrderStatus): L.DivIcon =>
  pin({ colour: statusColour(status), path: statusIconPath(status) });

export const sitePin = (): L.DivIcon =>
  pin({ colour: 'var(--muted)', path: statusIconPath('pickup_arrived'), square: true });

export const dropOffPin = (): L.DivIcon =>
  pin({ colour: 'var(--accent)', path: statusIconPath('delivery_arrived') });

export const driverPin = (name: string): L.DivIcon =>
  pin({ colour: 'var(--ink)', text: initialsOf(name), size: 28, glides: true });

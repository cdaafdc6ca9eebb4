type Channels = number[];

/** WCAG asks 4.5 of ordinary text. The rest is for the tints behind a chosen or hovered item. */
const ENOUGH = 5.4;
const STEPS = 50;

const channelsOf = (colour: string): Channels =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

const colourOf = (channels: Channels): string =>
  `#${channels.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;

function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((value) => value / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: string, other: string): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a, b) / Math.min(a, b);
}

/** `colour`, made darker or lighter by as little as lets it be read on `ground`. Both are `#rrggbb`. */
export function readableOn(ground: string, colour: string): string {
  const end = contrast('#000000', ground) > contrast('#ffffff', ground) ? 0 : 255;
  const shades = Array.from({ length: STEPS }, (_, step) =>
    colourOf(channelsOf(colour).map((value) => value + ((end - value) * step) / STEPS)),
  );
  return shades.find((shade) => contrast(shade, ground) >= ENOUGH) ?? colourOf([end, end, end]);
}

/** Each is dark enough for white text, and light enough for the dark theme's map. */
const COLOURS = [
  '#2f63d9',
  '#c2500f',
  '#13805a',
  '#9343c9',
  '#0e7c93',
  '#c2337e',
  '#78700c',
  '#8a5a3c',
  '#5a67a8',
  '#4d7c0f',
];

export const routeColour = (number: number): string => COLOURS[(number - 1) % COLOURS.length] as string;

import type { ReactElement } from 'react';

const PATHS = {
  route:
    'M6 20a2 2 0 1 0 0-4 2 2 0 0 0 0 4M18 8a2 2 0 1 0 0-4 2 2 0 0 0 0 4M8 18h7a3 3 0 0 0 0-6H9a3 3 0 0 1 0-6h7',
  offers: 'M4 13l3-8h10l3 8v6H4zM4 13h5l1 2h4l1-2h5',
  today: 'M5 6h14v14H5zM5 10h14M9 4v4M15 4v4',
  navigate: 'M4 11l16-7-7 16-2-7z',
  call: 'M6 4h3l2 5-2 1a10 10 0 0 0 5 5l1-2 5 2v3a2 2 0 0 1-2 2A15 15 0 0 1 4 6a2 2 0 0 1 2-2',
  message: 'M4 5h16v11H9l-5 4z',
  scan: 'M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M7 12h10',
  camera: 'M4 8h4l1-3h6l1 3h4v11H4zM12 16a3 3 0 1 0 0-6 3 3 0 0 0 0 6',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1',
  map: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  break: 'M5 9h11v6a4 4 0 0 1-4 4H9a4 4 0 0 1-4-4zM16 10h2a2.5 2.5 0 0 1 0 5h-2M8 3v3M12 3v3',
  door: 'M6 21V4h12v17M4 21h16M14 12v1',
  done: 'M5 13l4 4L19 7',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

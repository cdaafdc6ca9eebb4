import { type Destination, openToMe } from './destinations.ts';

export const HUB_PATH = 'more';

/** At most 15 items in all. A page that is named after a feature joins once the firm uses it. */
const MENU = {
  'menu.operate': ['', 'dispatch', 'orders', 'tickets', 'messages', 'map'],
  'menu.plan': ['planning', 'runs', 'shifts'],
  'menu.manage': ['drivers', 'companies', 'dashboard', 'statements', 'cash'],
};

/** Pages that are tabs of one another. Where the first is in the menu, it stands for the rest. */
const FAMILIES = [
  ['planning', 'standing_orders', 'warehouses'],
  ['drivers', 'vehicles', 'documents'],
  ['companies', 'places', 'customers', 'shops'],
  ['users', 'dispatchers', 'observers'],
  ['cities', 'service_areas'],
  ['opening_times', 'delivery_slots', 'holidays'],
  ['exceptions', 'exception_groups'],
];

/** Every page that is not always in the menu, whether the firm uses it or not. Each has a line under `about`. */
const HUB = {
  'menu.groups.firm': ['settings', 'integrations', 'personal-data', 'health'],
  'menu.groups.money': ['services', 'rate_cards', 'payment_modes', 'cash'],
  'menu.groups.people': ['users', 'dispatchers', 'observers', 'customers'],
  'menu.groups.orders': [
    'standing_orders',
    'shops',
    'booking_pages',
    'recipients',
    'order_resolutions',
    'market_sectors',
  ],
  'menu.groups.drivers': ['shifts', 'vehicles', 'documents', 'exceptions', 'exception_groups'],
  'menu.groups.places': ['cities', 'service_areas', 'places', 'warehouses', 'way_points', 'addresses'],
  'menu.groups.hours': ['opening_times', 'delivery_slots', 'holidays'],
};

type Uses = (name: string) => boolean;

interface Group {
  title: string;
  items: Destination[];
}

const familyOf = (path: string): string[] => FAMILIES.find((family) => family.includes(path)) ?? [path];

const groupsOf = (table: Record<string, string[]>, itemsOf: (path: string) => Destination[]): Group[] =>
  Object.entries(table)
    .map(([title, paths]) => ({ title, items: paths.flatMap(itemsOf) }))
    .filter(({ items }) => items.length > 0);

/** A role that may not open the first of a family gets the next that it may. */
export const menuGroups = (uses: Uses): Group[] =>
  groupsOf(MENU, (path) => openToMe(familyOf(path).filter(uses)).slice(0, 1));

export const hubGroups = (): Group[] => groupsOf(HUB, (path) => openToMe([path]));

/** The key of the line that says what a page is for. The menu's daily pages need none. */
export const aboutOf = (path: string): string | undefined =>
  Object.values(HUB).flat().includes(path) ? `about.${path}` : undefined;

/** The path of the menu's item that a page is under. */
export function itemFor(path: string, uses: Uses): string {
  const items = menuGroups(uses).flatMap((group) => group.items);
  const item = items.find((each) => familyOf(path).includes(each.path));
  return item && uses(path) ? item.path : HUB_PATH;
}

/** The page, among those that are its tabs. Under the menu's items, only what the firm uses is a tab. */
export function tabsBeside(path: string, uses: Uses): Destination[] {
  const family = familyOf(path);
  const [first = path] = family;
  if (!Object.values(MENU).flat().includes(first)) return openToMe(family);
  return uses(path) ? openToMe(family.filter(uses)) : [];
}

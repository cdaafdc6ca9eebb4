export const ROLES = ['admin', 'manager', 'controller', 'observer', 'dispatcher', 'driver'] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_CODES: Record<Role, number> = {
  driver: 0,
  admin: 1,
  manager: 2,
  controller: 3,
  observer: 4,
  dispatcher: 5,
};

const ADMINS: Role[] = ['admin'];
const OFFICE: Role[] = [...ADMINS, 'manager'];
const BOARD: Role[] = [...OFFICE, 'controller'];
const BOOKERS: Role[] = [...BOARD, 'dispatcher'];
const CONSOLE: Role[] = [...BOOKERS, 'observer'];

const keptBy = (
  writers: Role[],
  readers: Role[] = writers,
): Record<'read' | 'create' | 'edit' | 'delete', Role[]> => ({
  read: readers,
  create: writers,
  edit: writers,
  delete: writers,
});

/**
 * Who may do what. The server's routes and the console's menu, pages and buttons all ask this table.
 * `pick` lists a record's name for a form, to a role that may not open the record itself.
 */
const POLICY = {
  account: { read: [...ROLES], edit: [...ROLES], use_two_step: CONSOLE },
  countries: { ...keptBy(OFFICE), pick: OFFICE },
  cities: { ...keptBy(OFFICE), pick: CONSOLE },
  service_areas: { ...keptBy(OFFICE), pick: BOARD },
  way_points: { ...keptBy(OFFICE, BOARD), pick: BOARD },
  companies: { ...keptBy(OFFICE), pick: CONSOLE },
  places: { ...keptBy(OFFICE), pick: CONSOLE },
  customers: { ...keptBy(OFFICE), pick: BOOKERS },
  users: { ...keptBy(OFFICE), pick: OFFICE },
  warnings: keptBy(OFFICE),
  cash: { read: BOARD, edit: BOARD, correct: OFFICE },
  tickets: keptBy(BOARD),
  driver_messages: { read: BOARD, create: BOARD },
  notifications: keptBy(BOOKERS),
  /** Whoever chooses the mail server can read every password link, an admin's too. */
  mail: { edit: ADMINS },
  /** Whoever chooses the router is sent every address, and can make the server call any host. */
  travel: { read: CONSOLE, edit: ADMINS },
  addresses: { read: BOOKERS, edit: ADMINS },
  /** A city's map file, and the pace that it has learnt. */
  maps: { read: OFFICE, edit: ADMINS },
  /** Whoever sets one up is sent its data, and can make the server call any host. */
  integrations: { read: OFFICE, sync: OFFICE, edit: ADMINS },
  telemetry: { send: CONSOLE },
  shifts: keptBy(OFFICE),
  vehicles: { ...keptBy(OFFICE), pick: BOARD },
  documents: keptBy(OFFICE),
  vehicle_checks: { read: OFFICE },
  exceptions: { ...keptBy(OFFICE, BOARD), pick: BOOKERS },
  exception_groups: { ...keptBy(OFFICE, BOARD), pick: BOARD },
  market_sectors: { ...keptBy(ADMINS), pick: OFFICE },
  payment_modes: { ...keptBy(OFFICE), pick: BOOKERS },
  order_resolutions: { ...keptBy(OFFICE), pick: BOOKERS },
  services: { ...keptBy(OFFICE), pick: BOOKERS },
  rate_cards: keptBy(OFFICE),
  standing_orders: keptBy(BOOKERS),
  shops: keptBy([...OFFICE, 'dispatcher']),
  holidays: keptBy(OFFICE),
  booking_pages: keptBy(OFFICE),
  opening_times: keptBy(OFFICE),
  delivery_slots: keptBy(OFFICE),
  settings: { read: OFFICE, edit: OFFICE },
  /** A merchant's clerk sets these for their own company, on a page that the office has no need of. */
  recipient_settings: { edit: [...OFFICE, 'dispatcher'], open_page: ['dispatcher'] },
  /** These hold in every city, so they are closed to a manager who is kept to some areas. */
  firm_settings: { edit: OFFICE },
  orders: {
    read: CONSOLE,
    create: BOOKERS,
    edit: BOOKERS,
    cancel: BOOKERS,
    dispatch: BOARD,
    edit_prices: OFFICE,
    reopen: OFFICE,
    read_log: BOOKERS,
    read_driver: BOOKERS,
    read_pay: BOARD,
    read_tracking_key: BOOKERS,
  },
  runs: { read: [...BOARD, 'observer'], create: BOARD, edit: BOARD, cancel: BOARD },
  warehouses: { read: OFFICE, create: OFFICE, edit: OFFICE },
  pre_orders: { plan: BOARD },
  board: { read: BOARD, command: BOARD },
  map: { read: OFFICE },
  personal_data: { read: ADMINS, erase: ADMINS },
  health: { read: ADMINS, edit: ADMINS },
  reports: { read: CONSOLE, read_drivers: BOARD, read_margins: OFFICE },
  statements: { read: [...OFFICE, 'dispatcher', 'observer'], issue: OFFICE },
  payments: keptBy(OFFICE),
  counters: { read: BOOKERS },
  driver_app: { use: ['driver'] },
  order_progress: { report: [...BOARD, 'driver'] },
} satisfies Record<string, Record<string, Role[]>>;

export type Subject = keyof typeof POLICY;
export type Action<S extends Subject> = keyof (typeof POLICY)[S] & string;

/** Whatever the table does not name is refused. */
export function can(role: Role, subject: string, action: string): boolean {
  const table: Record<string, Record<string, Role[]> | undefined> = POLICY;
  const roles = table[subject]?.[action];
  return Array.isArray(roles) && roles.includes(role);
}

/** Merchants' roles see their companies, and nothing until they are given one. */
export const isCompanyRole = (role: Role): boolean => role === 'observer' || role === 'dispatcher';

/** These see their service areas, and everything if they are given none. */
export const isAreaRole = (role: Role): boolean => role === 'manager' || role === 'controller';

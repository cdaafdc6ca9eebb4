/** Why an order needs a person. */
export const RISKS = ['late', 'no_driver_found', 'unaccepted', 'driver_silent'] as const;

export type Risk = (typeof RISKS)[number];

export const UNACCEPTED_MINUTES = 2;

/** Past the time when the driver should have reached their next stop. */
export const SILENT_MINUTES = 5;

/** In km/h. No driver in a town beats it, so an order that it cannot save is surely late. */
export const QUICKEST_SPEED = 45;

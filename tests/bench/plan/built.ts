import { join } from 'node:path';

export const CHECKOUT = join(import.meta.dirname, '../../..');

/** As built, since a thread that compiles its own source would spend its budget on that. */
export const { planRoutes } = await import(join(CHECKOUT, 'dist/server/modules/geo/planner/planRoutes.js'));

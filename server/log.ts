import { pino } from 'pino';

/** On stderr, which leaves stdout to a command's results. */
export const log = pino({ level: process.env.WAYBILL_LOG_LEVEL ?? 'warn' }, process.stderr);

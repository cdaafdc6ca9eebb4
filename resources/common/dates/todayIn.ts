import { localDay } from '../../../domain/time/localTime.ts';

export const todayIn = (zone: string): string => localDay(new Date().toISOString(), zone);

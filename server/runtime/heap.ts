import { setFlagsFromString } from 'node:v8';

/** On a large machine V8 lets garbage reach three times what is in use, so a large request would cost four times its size. */
export const limitHeapGrowth = (): void => setFlagsFromString('--heap-growing-percent=100');

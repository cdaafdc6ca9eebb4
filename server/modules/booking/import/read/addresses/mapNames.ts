import { type KeyIndex, valuesAt } from '../../../../geo/gazetteer/keyIndex.ts';
import type { Gazetteer } from '../../../../geo/gazetteer/model.ts';
import { postcodeKeyOf, wordsIn } from '../../../../geo/gazetteer/spelling.ts';
import { localityKeyOf } from '../../../../geo/gazetteer/surroundings.ts';

/** As much of a map as is cheap to hand to the thread that reads a file. */
export interface MapNames {
  towns: KeyIndex;
  postcodes: KeyIndex;
}

export const mapNamesOf = (gazetteer: Gazetteer | undefined): MapNames | undefined =>
  gazetteer && { towns: gazetteer.localities.forward, postcodes: gazetteer.postcodeKeys };

export const hasTown = (names: MapNames | undefined, text: string): boolean =>
  !!names && valuesAt(names.towns, localityKeyOf(wordsIn(text))).length > 0;

export const hasPostcode = (names: MapNames | undefined, text: string): boolean =>
  !!names && valuesAt(names.postcodes, postcodeKeyOf(text)).length > 0;

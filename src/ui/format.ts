import { createFormat, type Format } from '../../domain/text/format.ts';
import { useUi } from './UiContext.ts';

export type { Format };

export function useFormat(): Format {
  const { language, config } = useUi();
  return createFormat([language, config.distance_unit]);
}

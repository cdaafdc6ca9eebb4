import { useTranslate } from 'react-admin';
import { labelNameOf } from '../../../domain/money/pricing.ts';
import { useUi } from '../../../src/ui/UiContext.ts';
import { choiceKeys } from './choiceKeys.ts';

interface Labels {
  field: (name: string) => string;
  choice: (value: string) => string;
  /** A line beneath the field's input, if the resource has one for it. */
  help: (name: string) => string | undefined;
}

/** A field or a choice has one label everywhere, unless a resource words it its own way. */
export function useLabels(resource: string): Labels {
  const translate = useTranslate();
  const { rate_unit } = useUi().config;
  return {
    field: (name) =>
      translate(`resources.${resource}.fields.${name}`, {
        _: translate(`fields.${labelNameOf(name, rate_unit)}`, { _: name }),
      }),
    help: (name) => translate(`resources.${resource}.help.${name}`, { _: '' }) || undefined,
    choice: (value) => choiceKeys(resource, value).reduceRight((_, key) => translate(key, { _ }), value),
  };
}

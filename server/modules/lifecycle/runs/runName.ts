import type { Run } from '../../../../domain/entities/run.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { translate } from '../../platform/texts/texts.ts';

export const runName = ({ id, route_alias }: Pick<Run, 'id' | 'route_alias'>, language: Language): string =>
  route_alias ?? translate(language, 'runs.unnamed', { number: id });

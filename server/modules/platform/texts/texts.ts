import { readdirSync, readFileSync } from 'node:fs';
import Polyglot from 'node-polyglot';
import type { Language } from '../../../../domain/text/languages.ts';
import { type FieldFault, Refusal, type TextParams } from '../refusals/refusal.ts';

const catalogues = new Map<Language, Polyglot>();

function readCatalogue(language: Language): Polyglot {
  const folder = new URL(`../../../../i18n/${language}/`, import.meta.url);
  const topics = readdirSync(folder).map((file) => JSON.parse(readFileSync(new URL(file, folder), 'utf8')));
  const catalogue = new Polyglot({ locale: language, phrases: Object.assign({}, ...topics) });
  catalogues.set(language, catalogue);
  return catalogue;
}

export function translate(language: Language, key: string, params: TextParams = {}): string {
  return (catalogues.get(language) ?? readCatalogue(language)).t(key, params);
}

export interface ErrorBody {
  code: string;
  message: string;
  errors: Record<string, string>;
}

function describeFault(fault: FieldFault, language: Language): string {
  const [key, params] = typeof fault === 'string' ? [fault, {}] : fault;
  return translate(language, `errors.field.${key}`, params);
}

export function describeRefusal(refusal: Refusal, language: Language): ErrorBody {
  const faults = Object.entries(refusal.fields).map(([name, fault]) => [
    name,
    describeFault(fault, language),
  ]);
  const fields = faults.map(([name, why]) => `${name}: ${why}`).join('; ');
  const params: TextParams = { fields, cause: faults.map(([, why]) => why).join('; '), ...refusal.params };
  if (params.resource)
    params.resource = translate(language, `resources.${params.resource}.name`, { smart_count: 2 });
  const message = translate(language, `errors.${refusal.code}`, params);
  return { code: refusal.code, message, errors: Object.fromEntries(faults) };
}

/** One line for the command line. */
export function describeFailure(error: unknown): string {
  if (error instanceof Refusal) return describeRefusal(error, 'en').message;
  if (error instanceof AggregateError) return describeFailure(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

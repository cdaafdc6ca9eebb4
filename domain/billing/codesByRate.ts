import type { TaxRate } from './tax.ts';

// A setting with a line for each rate, such as `20 = 4000` or `exempt = 4010`. A line with no rate is for all the others.

function entryOf(line: string): [rate: string, code: string] | undefined {
  if (!line.includes('=')) return ['', line];
  const [, percent, treatment, code] =
    /^(?:(\d+(?:[.,]\d+)?)\s*%?|(exempt|reverse[ _-]charge))\s*=\s*(.+)$/i.exec(line) ?? [];
  if (!code) return undefined;
  return [treatment?.toLowerCase().replace(/[ -]/, '_') ?? String(Number(percent?.replace(',', '.'))), code];
}

/** Undefined if a line cannot be read, or two are for the same rate. */
export function readCodes(text: string): Map<string, string> | undefined {
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  const codes = new Map(lines.map(entryOf).filter((entry) => entry !== undefined));
  return codes.size === lines.length ? codes : undefined;
}

export function codeFor(text: string, { tax_treatment, tax_percent }: TaxRate): string | undefined {
  const codes = readCodes(text);
  return codes?.get(tax_treatment === 'standard' ? String(tax_percent) : tax_treatment) ?? codes?.get('');
}

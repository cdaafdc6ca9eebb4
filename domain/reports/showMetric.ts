import type { Format } from '../text/format.ts';
import { METRICS, type MetricName } from './metrics.ts';

export interface FigureStyle {
  format: Format;
  language: string;
  currency: string;
}

export function showMetric(
  name: MetricName,
  value: number | null,
  { format, language, currency }: FigureStyle,
): string {
  if (value === null) return '–';
  const { unit } = METRICS[name];
  if (unit === 'money') return format.money(value, currency);
  if (unit === 'metres') return format.distance(value);
  if (unit === 'seconds') return format.duration(value);
  if (unit === 'hours') return format.hours(value);
  return value.toLocaleString(language, {
    style: unit === 'share' ? 'percent' : 'decimal',
    maximumFractionDigits: 1,
  });
}

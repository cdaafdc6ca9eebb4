import type { VisitInput } from '../../domain/orders/input.ts';
import type { Job } from '../../domain/orders/parts.ts';

export const orderPath = (id: number): string => `/admin/orders/${id}`;

export const joined = (parts: readonly unknown[], separator = ' · '): string =>
  parts.filter(Boolean).join(separator);

export const contactName = (visit: Partial<VisitInput>): string =>
  joined([visit.first_name, visit.last_name], ' ');

export const addressOf = (visit: Partial<VisitInput>): string =>
  joined([visit.address_line_1, visit.address_line_2, visit.postal_code], ', ');

export const visitTimeLabel = ({ kind }: Job): string =>
  kind === 'delivery' ? 'fields.service_seconds' : 'fields.pickup_service_seconds';

import * as z from 'zod';
import { id } from '../../../../domain/entities/fields.ts';

export const PATH = '/track/:company_id/:external_id';
export const params = z.object({ company_id: id(), external_id: z.string().max(1000) });
export const querystring = z.object({ key: z.string().max(1000).optional() });

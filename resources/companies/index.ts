import { company } from '../../domain/entities/company.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const companies = resourceOf(company);

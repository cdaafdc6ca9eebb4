import { paymentMode } from '../../domain/entities/paymentMode.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';

export const paymentModes = resourceOf(paymentMode);

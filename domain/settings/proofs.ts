import * as field from '../entities/fields.ts';
import { PROOF_RULES, type ProofRule } from '../field/proofs.ts';
import { type SettingDefinition, setting } from './definition.ts';

const proof = (fallback: ProofRule = 'optional'): SettingDefinition<ProofRule> =>
  setting(field.choice(PROOF_RULES), fallback);

export const proofSettings = {
  proof_pickup_barcode: proof(),
  proof_pickup_picture: proof(),
  proof_pickup_signature: proof(),
  proof_pickup_text: proof(),
  proof_pickup_collect_money: proof(),
  proof_delivery_barcode: proof(),
  proof_delivery_picture: proof(),
  proof_delivery_signature: proof(),
  proof_delivery_text: proof(),
  proof_delivery_collect_money: proof(),
  proof_delivery_pin: proof('disabled'),
};

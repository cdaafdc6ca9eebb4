// Apart from the rules in `proofs.ts`, which the driver's app loads and which must bring no zod.
import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import { PROOF_KINDS, PROOF_RULES, type ProofKind } from './proofs.ts';

const rule = z.enum(PROOF_RULES);
const ruleOfEachKind = Object.fromEntries(PROOF_KINDS.map((kind) => [kind, rule]));
export const proofRulesReply = named(
  'ProofRules',
  z.object(ruleOfEachKind as Record<ProofKind, typeof rule>),
);

/** One answer to a job constraint. A picture or a signature is a file, which has a `content_type`. */
export const proofReply = named(
  'Proof',
  z.object({
    id: z.int(),
    order_id: z.int(),
    job_id: z.int(),
    /** How many attempts at the job came before. Each attempt needs its own proofs. */
    attempt: z.int(),
    kind: z.enum(PROOF_KINDS),
    text: z.string().nullable(),
    amount: z.int().nullable(),
    barcodes: z.array(z.string()).nullable(),
    content_type: z.string().nullable(),
    user_id: z.int(),
    occurred_at: instant(),
    received_at: instant(),
  }),
);
export type Proof = z.output<typeof proofReply>;

/** What a job asks for, and what has been given. */
export const jobConstraintsReply = named(
  'JobConstraints',
  z.object({ job_id: z.int(), rules: proofRulesReply, proofs: z.array(proofReply) }),
);
export type JobConstraints = z.output<typeof jobConstraintsReply>;

/** A visit that is still to be made, and lacks a mandatory proof. */
export const owedProofReply = named('OwedProof', z.object({ order_id: z.int(), visit: z.string() }));
export type OwedProof = z.output<typeof owedProofReply>;

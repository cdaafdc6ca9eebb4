export const PROOF_RULES = ['disabled', 'optional', 'mandatory'] as const;
export type ProofRule = (typeof PROOF_RULES)[number];

/** `site_code` is the site's QR code, scanned on arrival. */
export const PROOF_KINDS = [
  'barcode',
  'picture',
  'signature',
  'text',
  'collect_money',
  'pin',
  'site_code',
] as const;
export type ProofKind = (typeof PROOF_KINDS)[number];

/** The job constraints of one visit. */
export type ProofRules = Record<ProofKind, ProofRule>;

export const LARGEST_PICTURE = 10 * 1024 * 1024;

/** Scanners and people differ in case and in stray spaces. */
export const isSameBarcode = (a: string, b: string): boolean =>
  a.trim().toUpperCase() === b.trim().toUpperCase();

/** The mandatory proofs that are not there. A barcode proof counts only if it holds each of `barcodes`. */
export function missingProofs(
  rules: ProofRules,
  given: readonly { kind: ProofKind; barcodes: string[] | null }[],
  barcodes: readonly string[],
): ProofKind[] {
  const isWhole = ({ kind, barcodes: scanned }: (typeof given)[number]): boolean =>
    kind !== 'barcode' || barcodes.every((barcode) => scanned?.some((each) => isSameBarcode(each, barcode)));
  return PROOF_KINDS.filter(
    (kind) => rules[kind] === 'mandatory' && !given.some((proof) => proof.kind === kind && isWhole(proof)),
  );
}

export const isToDeliver = ({ holder, left_behind }: { holder: string; left_behind: boolean }): boolean =>
  holder !== 'customer' && !left_behind;

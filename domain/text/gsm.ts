// An SMS holds 160 characters of the GSM-7 alphabet. One character outside it makes that 70, and each part is paid for.

const ALPHABET = /^[\n\r -_a-~£¥¤€§¡¿àèéìòùäöüñåæøßÄÖÜÑÅÆØÇÉΔΦΓΛΩΠΨΣΘΞ]*$/;

export const isGsm = (text: string): boolean => ALPHABET.test(text);

/** Gives typographic spaces, quotes and dashes their plain forms. Letters stay, as a name must be spelt rightly. */
export const withPlainPunctuation = (text: string): string =>
  text
    .normalize()
    .replace(/\p{Space_Separator}/gu, ' ')
    .replace(/[‘’‚‹›`´]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/\p{Dash_Punctuation}/gu, '-')
    .replaceAll('…', '...');

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

const squeeze = (text: string): string => text.replace(/[\s()+-]/g, '');

/** What a record is found by. Each value also stands without spaces, as postcodes and phones get typed. */
export function searchText(values: readonly unknown[]): string {
  const texts = values.filter((value) => typeof value === 'string').map(fold);
  return [...new Set([...texts, ...texts.map(squeeze)])].join(' ');
}

/** Each term must occur in a record's search text. A dialling zero is dropped, as phones are kept in E.164. */
export function searchTerms(query: string): string[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return words.map((word) =>
    /^[\d()+-]{4,}$/.test(word) ? squeeze(word).replace(/^0{1,2}(?=\d)/, '') : word,
  );
}

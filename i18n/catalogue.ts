export type Catalogue = Record<string, string>;

/** A language's folder holds one flat file of texts for each topic. */
export const joinTopics = (topics: Record<string, unknown>): Catalogue =>
  Object.assign({}, ...Object.values(topics));

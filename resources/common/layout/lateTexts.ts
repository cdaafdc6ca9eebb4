let addLateTexts = async (): Promise<void> => {};

/** The texts' provider says how it takes in the late ones. */
export function provideLateTexts(add: () => Promise<void>): void {
  addLateTexts = add;
}

/** A page's code, once the late texts have come too. */
export const withLateTexts = async <T>(code: Promise<T>): Promise<T> =>
  (await Promise.all([code, addLateTexts()]))[0];

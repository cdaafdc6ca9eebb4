import { hash, verify } from '@node-rs/argon2';

/** Argon2id with the library's defaults. The hash records them, so they can be raised later. */
export const hashPassword = (password: string): Promise<string> => hash(password);

/** With no hash it takes as long to say no, so that timing does not tell which emails have accounts. */
export async function passwordMatches(password: string, stored: string | undefined): Promise<boolean> {
  return stored === undefined ? hash(password).then(() => false) : verify(stored, password);
}

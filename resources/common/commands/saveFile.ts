import { saveBlob } from '../../../src/ui/saveBlob.ts';

/** Hands a reply's body to the browser as a download. A plain link could not send our token. */
export async function saveFile(reply: Promise<Response>, name: string): Promise<void> {
  saveBlob(await (await reply).blob(), name);
}

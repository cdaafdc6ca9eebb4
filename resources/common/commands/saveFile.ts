/** Hands a reply's body to the browser as a download. A plain link could not send our token. */
export async function saveFile(reply: Promise<Response>, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await reply).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

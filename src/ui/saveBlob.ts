/** An iPhone reads the file only once its user has agreed to the download. */
const KEPT_MILLISECONDS = 60_000;

/** Hands a file to the browser as a download. */
export function saveBlob(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

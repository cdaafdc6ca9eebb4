/** "A, B, C +37", for a line that must stay short though a van's load can be a hundred parcels. */
export function firstFew(names: readonly string[], most = 3): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` +${names.length - most}` : '');
}

/** A filter of the places that take a company's orders: its own, and the firm's warehouses. */
export const openTo = (company_id: number): Record<string, unknown> => ({
  any_of: [{ company_id }, { shared: true }],
});

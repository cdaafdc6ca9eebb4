/** Where a route that changes anything must be tried by a command, or be listed below. */
export const WATCHED =
  /^\/(set_up\/order|orders|jobs|stops|bookings|imports|standing_orders|board|runs|warehouses|plans|statements|payments|bank_files|payment_lists|cash_up|users\/:id\/|api\/runs|api\/mobile)/;

/** Why no command tries them. */
export const UNTRIED = {
  'They only read.': [
    'POST /orders/quote',
    'POST /bookings/quote',
    'POST /orders/labels',
    'POST /orders/any/owed_proofs',
    'POST /orders/import/preview',
    'POST /orders/import/bad_rows',
    'POST /standing_orders/import/preview',
    'POST /standing_orders/import/bad_rows',
    'POST /bank_files/preview',
    'POST /board/assign/preview',
    'POST /board/reorder/preview',
    'POST /warehouses/:id/plan',
    'POST /warehouses/:id/plan/time',
    'POST /warehouses/:id/plan/moves',
    'POST /plans/:day/moves',
  ],
  'They write a label, a link or a message, and no goods, stops or money.': [
    'POST /orders/:id/messages',
    'POST /users/:id/messages',
    'PUT /users/:id/messages/read',
    'PUT /api/mobile/v1/messages',
    'PUT /api/mobile/v1/vehicle_checks/pictures',
    'PUT /orders/:id/messages/read',
    'POST /orders/:id/generate_short_url',
    'PUT /jobs/:id/door_note',
    'PUT /orders/:id/way_point',
    'PUT /plans/:day/presence',
    'POST /statements/:id/email',
    'POST /statements/any/email',
    'PUT /payments/:id',
    'PUT /runs/:id',
    'PUT /runs/:id/alias',
    'PUT /api/runs/:id/alias',
    'PUT /runs/:id/way_point',
  ],
  'They sign someone in, or set up their phone.': [
    'POST /api/mobile/v1/sessions',
    'POST /api/mobile/v1/sessions/code',
    'POST /api/mobile/v1/terms/accept',
    'POST /api/mobile/v1/tracker',
    'PUT /api/mobile/v1/push_subscription',
    'POST /users/:id/password_link',
    'POST /users/:id/sign_in_code',
    'DELETE /users/:id/two_step',
  ],
  'It is another way to send the positions that a command sends.': ['POST /api/mobile/v1/osmand'],
  'It stops an import while it runs, and a step here ends before the next begins.': [
    'PUT /imports/:id/cancel',
  ],
};

export const RECIPIENTS_MAY = {
  recipient_may_move: true,
  recipient_may_rebook: true,
  recipient_may_name_safe_place: true,
  recipient_may_name_neighbour: true,
};

// The shipped value of each key that the page reads and an earlier host's content lacks.
// A test holds these to `config/`.

export const FALLBACKS = {
  features: [],
  lighthouse: { lenses: [] },
  client: {
    slip_units: 0.5,
    slip_slope: 0.5,
    blink_return_s: 0.2,
    node_aim_radius: 0.6,
    free_cell_search: 16,
    leaving_warning_s: 60,
    camera: {
      view_units: 21,
      aim_bias: 0.16,
      max_lean_units: 1.8,
      follow_per_s: 9,
      cut_units: 9,
      lookout_units: 5,
      lookout_per_s: 1.2,
    },
  },
};

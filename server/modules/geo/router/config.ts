// Valhalla's own builder of configurations needs Python. These are the keys that it cannot do without, and those we change.

const LIMITS = {
  max_distance: 1_000_000,
  max_locations: 2,
  max_matrix_distance: 400_000,
  max_matrix_location_pairs: 100_000,
};

export const builderConfig = (tiles: string, threads: number): object => ({
  logging: { type: 'std_out', color: false },
  mjolnir: { tile_dir: tiles, concurrency: threads },
});

export const routerConfig = (tiles: string): object => ({
  logging: { type: '' },
  // For each thread.
  mjolnir: { tile_dir: tiles, max_cache_size: 256 * 2 ** 20 },
  loki: {
    actions: ['route', 'sources_to_targets'],
    service_defaults: {
      radius: 0,
      minimum_reachability: 50,
      search_cutoff: 35_000,
      node_snap_tolerance: 5,
      street_side_tolerance: 5,
      street_side_max_distance: 1000,
      heading_tolerance: 60,
      mvt_min_zoom_road_class: [7, 7, 8, 11, 11, 12, 13, 14],
      mvt_cache_min_zoom: 11,
    },
  },
  // The default is three times as slow within a town, and misses some addresses.
  thor: { source_to_target_algorithm: 'timedistancematrix' },
  meili: { default: { breakage_distance: 2000 } },
  service_limits: {
    auto: LIMITS,
    bicycle: LIMITS,
    pedestrian: LIMITS,
    skadi: { max_shape: 1, min_resample: 10 },
    isochrone: {
      max_contours: 1,
      max_time_contour: 1,
      max_distance: 1,
      max_locations: 1,
      max_distance_contour: 1,
    },
    trace: {
      max_distance: 1,
      max_gps_accuracy: 1,
      max_search_radius: 1,
      max_shape: 1,
      max_alternates: 1,
      max_alternates_shape: 1,
    },
    max_exclude_locations: 0,
    max_exclude_polygons_length: 0,
    max_reachability: 100,
    max_radius: 200,
    max_alternates: 0,
  },
});

bqworth_layer(core fmt::fmt TBB::tbb)
bqworth_layer(stats bqworth_core Boost::headers Eigen3::Eigen)
bqworth_layer(pricing bqworth_stats)
bqworth_layer(analysis bqworth_pricing)

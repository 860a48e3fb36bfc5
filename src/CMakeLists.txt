bqworth_layer(core fmt::fmt TBB::tbb)
bqworth_layer(stats bqworth_core Boost::headers Eigen3::Eigen)
